import { deleteExpired } from '../../db/retention.ts';
import { HOUR } from '../../domain/time.ts';
import { auditRetentionOf } from '../../services/retention.ts';
import type { JobList } from './job.ts';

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
