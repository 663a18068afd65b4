import type { JobList } from './job.ts';

export const maintenanceJobs: JobList = () => [];
