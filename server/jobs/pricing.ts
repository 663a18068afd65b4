import type { JobList } from './job.ts';

export const pricingJobs: JobList = () => [];
