import type { JobList } from './job.ts';

export const savingsJobs: JobList = () => [];
