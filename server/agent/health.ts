import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Gauge, Registry } from 'prom-client';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import type { Address } from './config.ts';

export interface Vitals {
  /** The caches have been filled. */
  ready: boolean;
  following: boolean;
  /** Only while this replica leads. */
  leader?: { hubReachable: boolean; queueDepth: number; unsentEvents: number };
}

const GAUGES: [name: string, help: string, read: (vitals: Vitals) => number | boolean | undefined][] = [
  ['leader', 'Whether this replica is the one that acts.', ({ leader }) => leader !== undefined],
  ['caches_current', 'Whether every watch follows the cluster.', ({ following }) => following],
  ['hub_reachable', 'Whether the leader has recently pulled from the hub.', ({ leader }) => leader?.hubReachable],
  ['queue_depth', 'Objects that wait for a pass.', ({ leader }) => leader?.queueDepth],
  ['unsent_events', 'Events that the hub has not confirmed.', ({ leader }) => leader?.unsentEvents],
];

/** Serves /healthz, /readyz and /metrics. */
export async function serveHealth(
  { host, port }: Address,
  vitals: () => Vitals,
): Promise<{ port: number; stop: () => void }> {
  const registry = new Registry();
  for (const [name, help, read] of GAUGES) {
    const gauge: Gauge = new Gauge({
      name: `allot_agent_${name}`,
      help,
      registers: [registry],
      collect: () => {
        gauge.set(Number(read(vitals()) ?? 0));
      },
    });
  }
  const answer = async (path: string | undefined): Promise<[status: number, body: string]> => {
    if (path === '/metrics') return [200, await registry.metrics()];
    if (path === '/readyz' && !vitals().ready) return [503, 'The caches are not filled yet.\n'];
    return path === '/healthz' || path === '/readyz' ? [200, 'ok\n'] : [404, 'Try /healthz, /readyz or /metrics.\n'];
  };
  const server = createServer((request, response) => {
    void answer(request.url?.split('?')[0]).then(([status, body]) =>
      response.writeHead(status, { 'content-type': registry.contentType }).end(body),
    );
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new SetupError(`Cannot listen on ${host}:${port}: ${messageOf(error)}. Choose another --health-listen.`);
  });
  return {
    port: (server.address() as AddressInfo).port,
    stop: () => {
      server.close().closeAllConnections();
    },
  };
}
