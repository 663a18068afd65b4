import { HOUR } from '../../../platform/domain/time.ts';
import { applyRetention } from '../../../platform/hub/retention.ts';
import { PRUNE_JOB, pruneHistory } from './recommender/history.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

export const upkeepJobs: JobList = (hub) => [
  { name: 'retention', every: HOUR, run: (stopping) => applyRetention(hub, stopping) },
  { name: PRUNE_JOB, every: HOUR, run: (stopping) => pruneHistory(hub, stopping) },
];
