import { collectDefaultMetrics, Histogram, Registry } from 'prom-client';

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

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }
}
