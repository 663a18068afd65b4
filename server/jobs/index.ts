import type { JobList } from './job.ts';
import { accessJobs } from './access.ts';
import { readinessJobs } from './readiness.ts';
import { pricingJobs } from './pricing.ts';
import { savingsJobs } from './savings.ts';
import { notificationsJobs } from './notifications.ts';
import { maintenanceJobs } from './maintenance.ts';
import { leasesJobs } from './leases.ts';
import { tenantsJobs } from './tenants.ts';
import { ledgerJobs } from './ledger.ts';
import { upkeepJobs } from './upkeep.ts';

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
