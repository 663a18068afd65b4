import type { ApplicationHealth } from '../../../../generated/models.ts';

export interface HealthRequest {
  query: string;
  namespace: string;
  workload: string;
  /** How far back to look. */
  seconds: number;
}

export type HealthSource = (request: HealthRequest) => Promise<ApplicationHealth>;
