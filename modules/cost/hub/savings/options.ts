export const DEFAULT_METRICS_WORKLOADS = 2000;

export interface SavingsOptions {
  /** How many workloads have series of their own on /metrics. With 0, none has. */
  metricsWorkloads?: number;
  /** Holds a token that reads /metrics and nothing else. */
  metricsTokenFile?: string;
}
