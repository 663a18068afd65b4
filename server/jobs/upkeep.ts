import { HOUR } from '../../domain/time.ts';
import { applyRetention } from '../../services/retention.ts';
import { PRUNE_JOB, pruneHistory } from '../../services/rightsizing/history.ts';
import type { JobList } from './job.ts';

export const upkeepJobs: JobList = (hub) => [
  { name: 'retention', every: HOUR, run: (stopping) => applyRetention(hub, stopping) },
  { name: PRUNE_JOB, every: HOUR, run: (stopping) => pruneHistory(hub, stopping) },
];
