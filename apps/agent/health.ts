import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import type { Address } from '../../platform/cli/arguments.ts';
import type { PartHealth } from '../../platform/agent/part.ts';
import type { PartStatus } from '../../platform/agent/part-runner.ts';

export interface AgentHealth extends PartHealth {
  /** Every part that can run has filled its caches. */
  ready: boolean;
  parts: PartStatus[];
}

/** Parts may have different leaders, so the agent as a whole leads where its first running part does. */
export function healthOf(parts: PartStatus[]): AgentHealth {
  const active = parts.filter(({ state }) => state !== 'waiting');
  return {
    ready: active.every(({ state }) => state === 'running'),
    following: active.length > 0 && active.every(({ following }) => following),
    leader: active[0]?.leader,
    parts,
  };
}

type Reading<T> = [name: string, help: string, read: (health: T) => number | boolean | undefined];

const GAUGES: Reading<PartHealth>[] = [
  ['leader', 'Whether this replica is the one that acts.', ({ leader }) => leader !== undefined],
  ['caches_current', 'Whether every watch follows the cluster.', ({ following }) => following],
  ['hub_reachable', 'Whether the leader has recently pulled from the hub.', ({ leader }) => leader?.hubReachable],
  ['queue_depth', 'Objects that wait for a pass.', ({ leader }) => leader?.queueDepth],
  ['unsent_events', 'Events that the hub has not confirmed.', ({ leader }) => leader?.unsentEvents],
];

const PART_GAUGES: Reading<PartStatus>[] = [
  ['running', 'Whether the part has its CRDs and permissions, and has started.', ({ state }) => state === 'running'],
  ...GAUGES,
];

/** Serves /healthz, /readyz and /metrics. */
export async function serveHealth(
  { host, port }: Address,
  health: () => AgentHealth,
): Promise<{ port: number; stop: () => void }> {
  const { Gauge, Registry } = await import('prom-client');
  const registry = new Registry();
  for (const [name, help, read] of GAUGES) {
    new Gauge({
      name: `allot_agent_${name}`,
      help,
      registers: [registry],
      collect() {
        this.set(Number(read(health()) ?? 0));
      },
    });
  }
  for (const [name, help, read] of PART_GAUGES) {
    new Gauge({
      name: `allot_agent_part_${name}`,
      help,
      labelNames: ['part'],
      registers: [registry],
      collect() {
        for (const part of health().parts) this.set({ part: part.name }, Number(read(part) ?? 0));
      },
    });
  }
  const answer = async (path: string | undefined): Promise<[status: number, body: string]> => {
    if (path === '/metrics') return [200, await registry.metrics()];
    if (path === '/readyz' && !health().ready) return [503, 'The caches are not filled yet.\n'];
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
