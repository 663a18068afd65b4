import type { Logger } from 'pino';
import { connectToHub, type HubOptions } from '../../platform/adapters/hub/client.ts';
import { connect } from '../../platform/adapters/kubernetes/connect.ts';
import { PartRunner } from '../../platform/agent/part-runner.ts';
import type { AgentConfig, AgentModule, Part, Runtime } from '../../platform/agent/part.ts';
import type { Address } from '../../platform/cli/arguments.ts';
import { toSeconds } from '../../platform/domain/time.ts';
import { serveHealth } from './health.ts';

export interface AgentOptions {
  config: AgentConfig;
  /** The modules whose parts run, each with its own config. */
  selected: { module: AgentModule; own: unknown }[];
  /** With this cluster's name there. */
  hub?: HubOptions & { cluster: string };
  /** Of the agent's own objects. */
  namespace?: string;
  healthListen?: Address;
}

export interface RunningAgent {
  ports: Record<string, number | undefined>;
  /** Rejects if the agent fails. It does not end by itself. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

/** Every replica runs every selected part. Only the leader of a part acts and talks to the hub. */
export async function startAgent(options: AgentOptions, log: Logger): Promise<RunningAgent> {
  const { config, selected, healthListen } = options;
  const hub = options.hub && { client: connectToHub(options.hub), cluster: options.hub.cluster };
  const { client, namespace: ownNamespace } = await connect(config.kubernetes);
  const namespace = options.namespace ?? ownNamespace;

  const parts: Part[] = [];
  const runners: PartRunner[] = [];
  let probes: Awaited<ReturnType<typeof serveHealth>> | undefined;
  const close = async (): Promise<void> => {
    for (const part of parts) await part.stop?.();
    probes?.stop();
    client.close();
  };
  try {
    for (const { module, own } of selected) {
      const runtime: Runtime = { config, client, namespace, hub, log: log.child({ part: module.name }), clock };
      const part = await (await module.load()).createPart(runtime, own);
      parts.push(part);
      runners.push(new PartRunner(module.name, part, runtime));
    }
    probes = healthListen && (await serveHealth(healthListen, () => runners.map(({ status }) => status)));
  } catch (error) {
    await close();
    throw error;
  }

  const stopping = new AbortController();
  const ended = runTogether(runners, stopping).finally(close);
  return {
    ports: { ...Object.fromEntries(parts.flatMap(({ ports = {} }) => Object.entries(ports))), health: probes?.port },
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
