import { pruneLeases } from '../../../db/leases/leases.ts';
import { HOUR } from '../../../platform/domain/time.ts';
import { DEFAULT_HISTORY } from './options.ts';
import { auditRetentionOf } from '../../../platform/hub/retention.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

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
