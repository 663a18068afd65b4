import { HOUR, MINUTE } from '../../domain/time.ts';
import { auditRetentionOf } from '../../services/retention.ts';
import { EXPIRY_JOB } from '../../services/tenants/changing.ts';
import { enforceExpiry, pruneTenantHistory } from '../../services/tenants/expiry.ts';
import type { JobList } from './job.ts';

export const tenantsJobs: JobList = (hub) => [
  { name: EXPIRY_JOB, every: MINUTE, run: async () => ({ dueIn: await enforceExpiry(hub) }) },
  {
    name: 'tenant-retention',
    every: HOUR,
    run: (stopping) => pruneTenantHistory(hub.db, auditRetentionOf(hub), stopping),
  },
];
