import type { JobList } from './job.ts';

export const ledgerJobs: JobList = () => [];
