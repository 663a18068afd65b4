import { pruneLeases } from '../../db/leases/leases.ts';
import { HOUR } from '../../domain/time.ts';
import { DEFAULT_HISTORY } from '../../services/leases/options.ts';
import { auditRetentionOf } from '../../services/retention.ts';
import type { JobList } from './job.ts';

export const leasesJobs: JobList = (hub) => [
  {
    name: 'lease-history',
    every: HOUR,
    run: async (stopping) => {
      const shownFor = hub.options.leases?.history ?? DEFAULT_HISTORY;
      await pruneLeases(hub.db, { shownFor, keptFor: auditRetentionOf(hub) }, stopping);
    },
  },
];
