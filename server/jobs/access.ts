import type { JobList } from './job.ts';

export const accessJobs: JobList = () => [];
