import { Gauge, Histogram, type Registry } from 'prom-client';
import type { Router } from '../tunnels/router.ts';

export function measureCalls(registry: Registry): Histogram<'method' | 'code'> {
  return new Histogram({
    name: 'allot_grpc_call_duration_seconds',
    help: 'Time to answer a gRPC call, or for which a stream was open.',
    labelNames: ['method', 'code'] as const,
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [registry],
  });
}

export function countTunnels(registry: Registry, router: Router): void {
  new Gauge({
    name: 'allot_tunnels',
    help: 'Tunnels on this replica, and streams that it forwards to another.',
    labelNames: ['state'] as const,
    registers: [registry],
    collect() {
      for (const [state, count] of Object.entries(router.counts)) this.set({ state }, count);
    },
  });
}
