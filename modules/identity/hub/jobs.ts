import { deleteExpired } from '../../../db/retention.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { refreshSessions } from './oidc-refresh.ts';
import type { Job, JobList } from '../../../platform/hub/jobs/job.ts';

const EXPIRING = ['sessions', 'sign_in_attempts', 'sign_in_sources', 'oidc_sign_ins', 'oidc_grants'];

export const accessJobs: JobList = (hub) => {
  const retention: Job = {
    name: 'sign-in-retention',
    every: 15 * MINUTE,
    run: async (stopping) => {
      for (const table of EXPIRING) await deleteExpired(hub.db, { table, column: 'expires_at', keepFor: 0 }, stopping);
    },
  };
  const refresh: Job = {
    name: 'oidc-refresh',
    every: 15,
    run: (stopping) => refreshSessions(hub, stopping),
  };
  return hub.options.access?.oidc ? [retention, refresh] : [retention];
};
