import { collectDefaultMetrics, Histogram, Gauge, Registry } from 'prom-client';

/** What this process measures of itself. Anyone may read it, so no label may name anything in the fleet. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = new Histogram({
    name: 'allot_http_request_duration_seconds',
    help: 'Time to answer an HTTP request. The operation is "other" outside the API.',
    labelNames: ['operation', 'status'] as const,
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });

  readonly runs = new Histogram({
    name: 'allot_recommender_run_duration_seconds',
    help: 'Time that the recommender took for one cluster.',
    labelNames: ['result'] as const,
    buckets: [1, 5, 30, 120, 600, 3600],
    registers: [this.registry],
  });

  readonly lastSuccess = new Gauge({
    name: 'allot_recommender_last_success_timestamp_seconds',
    help: 'When this replica last stored recommendations for any cluster.',
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }
}
