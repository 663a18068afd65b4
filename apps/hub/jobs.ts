import type { JobList } from '../../platform/hub/jobs/job.ts';
import { accessJobs } from '../../modules/identity/hub/jobs.ts';
import { readinessJobs } from '../../modules/fleet/hub/readiness-jobs.ts';
import { pricingJobs } from '../../modules/cost/hub/jobs.ts';
import { savingsJobs } from '../../modules/cost/hub/savings-jobs.ts';
import { notificationsJobs } from '../../modules/notifications/hub/jobs.ts';
import { maintenanceJobs } from '../../modules/fleet/hub/jobs.ts';
import { leasesJobs } from '../../modules/leases/hub/jobs.ts';
import { tenantsJobs } from '../../modules/tenants/hub/jobs.ts';
import { ledgerJobs } from '../../modules/cost/hub/ledger-jobs.ts';
import { upkeepJobs } from '../../modules/rightsizing/hub/jobs.ts';

const LISTS = [
  accessJobs,
  readinessJobs,
  pricingJobs,
  savingsJobs,
  notificationsJobs,
  maintenanceJobs,
  leasesJobs,
  tenantsJobs,
  ledgerJobs,
  upkeepJobs,
];

export const allJobs: JobList = (hub) => LISTS.flatMap((list) => list(hub));
