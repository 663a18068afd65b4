import type { Logger } from 'pino';
import { connectToHub } from '../../platform/adapters/hub/client.ts';
import { connect } from '../../platform/adapters/kubernetes/connect.ts';
import { toSeconds } from '../../platform/domain/time.ts';
import { PART_NAMES, WITHOUT_HUB, type AgentConfig, type PartName } from './config.ts';
import { serveHealth, vitalsOf, type Vitals } from './health.ts';
import { PartRunner } from '../../platform/agent/part-runner.ts';
import type { Part, PartFactory, Runtime } from '../../platform/agent/part.ts';

/** A part that does not run is not loaded. */
const PARTS: Record<PartName, () => Promise<{ createPart: PartFactory }>> = {
  rightsizing: () => import('../../modules/rightsizing/agent/module.ts'),
  leases: () => import('../../modules/leases/agent/module.ts'),
  tenants: () => import('../../modules/tenants/agent/module.ts'),
};

export interface RunningAgent {
  ports: { webhook?: number; health?: number };
  vitals(): Vitals;
  /** Rejects if the agent fails. It does not end by itself. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

/** Every replica runs every selected part. Only the leader of a part acts and talks to the hub. */
export async function startAgent(config: AgentConfig, log: Logger): Promise<RunningAgent> {
  const hub = config.hub && config.cluster ? { client: connectToHub(config.hub), cluster: config.cluster } : undefined;
  const { client, namespace: ownNamespace } = await connect(config.kubernetes);
  const namespace = config.namespace ?? ownNamespace;
  const selected = config.controllers ?? (hub ? PART_NAMES : WITHOUT_HUB);

  const parts: Part[] = [];
  const runners: PartRunner[] = [];
  const vitals = (): Vitals => vitalsOf(runners.map(({ standing }) => standing));
  let health: Awaited<ReturnType<typeof serveHealth>> | undefined;
  const close = async (): Promise<void> => {
    for (const part of parts) await part.stop?.();
    health?.stop();
    client.close();
  };
  try {
    for (const name of PART_NAMES.filter((one) => selected.includes(one))) {
      const runtime: Runtime = { config, client, namespace, hub, log: log.child({ part: name }), clock };
      const part = await (await PARTS[name]()).createPart(runtime);
      parts.push(part);
      runners.push(new PartRunner(name, part, runtime));
    }
    health = config.healthListen && (await serveHealth(config.healthListen, vitals));
  } catch (error) {
    await close();
    throw error;
  }

  const stopping = new AbortController();
  const ended = runTogether(runners, stopping).finally(close);
  return {
    ports: { webhook: parts.map(({ ports }) => ports?.webhook).find(Boolean), health: health?.port },
    vitals,
    ended,
    stop: () => {
      stopping.abort();
      return ended;
    },
  };
}

/** When one part fails, the others wind down and release their Leases before the failure is passed on. */
async function runTogether(runners: PartRunner[], stopping: AbortController): Promise<void> {
  const runs = runners.map((runner) => runner.run(stopping.signal));
  try {
    await Promise.all(runs);
  } finally {
    stopping.abort();
    await Promise.allSettled(runs);
  }
}

function clock(): number {
  return toSeconds(new Date());
}
