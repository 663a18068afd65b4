import type { JobList } from './job.ts';

export const notificationsJobs: JobList = () => [];
