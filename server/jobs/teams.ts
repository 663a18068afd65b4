import type { JobList } from './job.ts';

export const teamsJobs: JobList = () => [];
