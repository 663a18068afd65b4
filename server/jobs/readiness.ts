import type { JobList } from './job.ts';

export const readinessJobs: JobList = () => [];
