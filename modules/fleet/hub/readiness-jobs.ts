import { DELETED_DATASOURCES } from '../../../db/fleet/datasources.ts';
import { CHECKS_JOB } from '../../../db/fleet/readiness/checks.ts';
import { OLD_READINESS_HISTORY } from '../../../db/fleet/readiness/history.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { OLD_SETTINGS } from '../../../db/fleet/settings.ts';
import { HOUR } from '../../../platform/domain/time.ts';
import { noteAllReadiness } from './readiness/history.ts';
import { runDueChecks } from './readiness/hub-checks.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

/** Seconds. */
const LOOK_EVERY = 15;

export const readinessJobs: JobList = (hub) => [
  { name: CHECKS_JOB, every: LOOK_EVERY, run: (stopping) => runDueChecks(hub, stopping) },
  // Apart from the checks, so that a store that hangs does not hide an agent that has fallen silent.
  { name: 'readiness-watch', every: LOOK_EVERY, run: () => noteAllReadiness(hub) },
  {
    name: 'sources-retention',
    every: HOUR,
    run: async (stopping) => {
      for (const expiry of [OLD_READINESS_HISTORY, OLD_SETTINGS, DELETED_DATASOURCES]) {
        await deleteExpired(hub.db, expiry, stopping);
      }
    },
  },
];
