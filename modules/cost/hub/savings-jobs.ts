import { HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { computeRealized } from './savings/compute.ts';
import { REALIZED_SAVINGS_JOB } from './savings/inputs.ts';
import { compactRealized } from './savings/upkeep.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

export const savingsJobs: JobList = (hub) => [
  { name: REALIZED_SAVINGS_JOB, every: 10 * MINUTE, run: (stopping) => computeRealized(hub, stopping) },
  { name: 'savings-upkeep', every: HOUR, run: (stopping) => compactRealized(hub.db, stopping) },
];
