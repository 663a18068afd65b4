import { HOUR, MINUTE } from '../../domain/time.ts';
import { computeRealized } from '../../services/savings/compute.ts';
import { REALIZED_SAVINGS_JOB } from '../../services/savings/inputs.ts';
import { compactRealized } from '../../services/savings/upkeep.ts';
import type { JobList } from './job.ts';

export const savingsJobs: JobList = (hub) => [
  { name: REALIZED_SAVINGS_JOB, every: 10 * MINUTE, run: (stopping) => computeRealized(hub, stopping) },
  { name: 'savings-upkeep', every: HOUR, run: (stopping) => compactRealized(hub.db, stopping) },
];
