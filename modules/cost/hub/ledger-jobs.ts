import { deleteExpired } from '../../../db/retention.ts';
import { HOUR } from '../../../platform/domain/time.ts';
import { auditRetentionOf } from '../../../platform/hub/retention.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

export const ledgerJobs: JobList = (hub) => [
  {
    name: 'ledger-retention',
    every: HOUR,
    run: (stopping) =>
      deleteExpired(
        hub.db,
        { table: 'workload_periods', column: 'started_at', keepFor: auditRetentionOf(hub) },
        stopping,
      ),
  },
];
