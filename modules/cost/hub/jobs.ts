import { makeJobDue } from '../../../db/jobs.ts';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import { readCurIfDue } from './pricing/cur.ts';
import { REFRESH_EVERY, REFRESH_JOB, refreshPrices } from './pricing/refresh.ts';
import { deleteOldPrices } from './pricing/retention.ts';
import type { Job, JobList } from '../../../platform/hub/jobs/job.ts';

export const pricingJobs: JobList = (hub) => {
  // A large report takes minutes, so it has a job of its own. The stored result says when a read is due.
  const costReport: Job = {
    name: 'cost-report',
    every: MINUTE,
    run: async (stopping) => {
      if (await readCurIfDue(hub, stopping)) {
        await makeJobDue(hub.db, REFRESH_JOB);
        hub.wakeJobs();
      }
    },
  };
  return [
    { name: REFRESH_JOB, every: REFRESH_EVERY, run: (stopping) => refreshPrices(hub, stopping) },
    { name: 'price-retention', every: DAY, run: (stopping) => deleteOldPrices(hub, stopping) },
    ...(hub.options.pricing?.cur === undefined ? [] : [costReport]),
  ];
};
