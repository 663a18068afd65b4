import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { PartStatus } from '../../platform/agent/part-runner.ts';
import type { Address } from '../../platform/cli/arguments.ts';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';

type Reading = [name: string, help: string, read: (part: PartStatus) => number | boolean | undefined];

/** A part for which a gauge reads undefined has no such series. */
const GAUGES: Reading[] = [
  ['running', 'Whether the part has its CRDs and permissions, and has started.', ({ state }) => state === 'running'],
  ['leader', 'Whether this replica is the one that acts.', ({ leader }) => leader !== undefined],
  [
    'caches_current',
    'Whether every watch follows the cluster.',
    ({ state, following }) => (state === 'waiting' ? undefined : following),
  ],
  [
    'hub_reachable',
    'Whether the leader has recently pulled from the hub.',
    ({ leader }) => leader?.hubReachable ?? false,
  ],
  ['queue_depth', 'Objects that wait for a pass.', ({ leader }) => leader?.queueDepth ?? 0],
  ['unsent_events', 'Events that the hub has not confirmed.', ({ leader }) => leader?.unsentEvents ?? 0],
];

/** Every part that can run has filled its caches. */
function isReady(parts: PartStatus[]): boolean {
  return parts.every(({ state }) => state !== 'starting');
}

/** Serves /healthz, /readyz and /metrics. */
export async function serveHealth(
  { host, port }: Address,
  parts: () => PartStatus[],
): Promise<{ port: number; stop: () => void }> {
  const { Gauge, Registry } = await import('prom-client');
  const registry = new Registry();
  for (const [name, help, read] of GAUGES) {
    new Gauge({
      name: `allot_agent_part_${name}`,
      help,
      labelNames: ['part'],
      registers: [registry],
      collect() {
        this.reset();
        for (const part of parts()) {
          const value = read(part);
          if (value !== undefined) this.set({ part: part.name }, Number(value));
        }
      },
    });
  }
  const answer = async (path: string | undefined): Promise<[status: number, body: string]> => {
    if (path === '/metrics') return [200, await registry.metrics()];
    if (path === '/readyz' && !isReady(parts())) return [503, 'The caches are not filled yet.\n'];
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
