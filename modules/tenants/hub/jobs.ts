import { HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { auditRetentionOf } from '../../../platform/hub/retention.ts';
import { EXPIRY_JOB } from './changing.ts';
import { enforceExpiry, pruneTenantHistory } from './expiry.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

export const tenantsJobs: JobList = (hub) => [
  { name: EXPIRY_JOB, every: MINUTE, run: async () => ({ dueIn: await enforceExpiry(hub) }) },
  {
    name: 'tenant-retention',
    every: HOUR,
    run: (stopping) => pruneTenantHistory(hub.db, auditRetentionOf(hub), stopping),
  },
];
