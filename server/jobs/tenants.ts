import type { JobList } from './job.ts';

export const tenantsJobs: JobList = () => [];
