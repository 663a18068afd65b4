import { setFlagsFromString } from 'node:v8';
import { skipWasmOptimizer } from '../../platform/adapters/outbound/client.ts';
import { startAgent, type AgentOptions } from './start.ts';
import { firstSignal, openLog } from '../../platform/cli/daemon.ts';
import { MODULES } from './modules.ts';
import { readFileOption, urlOption, UsageError, type Address } from '../../platform/cli/arguments.ts';

/** Those of every agent. The modules' own are in the same object. */
export interface AgentFlags {
  controllers?: string[];
  hubUrl?: string;
  hubCa?: string;
  cluster?: string;
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  interval: number;
  hubGrace: number;
  leaseDuration: number;
  healthListen?: Address;
  logLevel: string;
}

export async function runAgent(flags: AgentFlags, version: string): Promise<void> {
  // V8 would let the heap grow to four times what is live, and an agent runs in every cluster.
  setFlagsFromString('--heap-growing-percent=30');
  skipWasmOptimizer();
  const options = await optionsOf(flags, version, process.env);
  const log = openLog(flags.logLevel);
  const stopRequested = firstSignal();
  const agent = await startAgent(options, log);
  log.info({ version, ports: agent.ports }, 'started');
  log.info({ signal: await Promise.race([stopRequested, agent.ended]) }, 'stopping');
  await agent.stop();
}

async function optionsOf(flags: AgentFlags, version: string, env: NodeJS.ProcessEnv): Promise<AgentOptions> {
  const { controllers, kubeconfig, context, namespace, interval, hubGrace, leaseDuration, healthListen } = flags;
  const hub = hubOf(flags, env);
  const selected: AgentOptions['selected'] = [];
  for (const module of MODULES) {
    const own = await module.configure?.(flags);
    if (controllers ? controllers.includes(module.name) : hub || !module.needsHub) selected.push({ module, own });
  }
  const config = { version, controllers, kubernetes: { kubeconfig, context }, interval, hubGrace, leaseDuration };
  return { config, selected, hub, namespace, healthListen };
}

function hubOf(flags: AgentFlags, env: NodeJS.ProcessEnv): AgentOptions['hub'] {
  const { hubUrl, hubCa, cluster, controllers } = flags;
  const token = env.ALLOT_AGENT_TOKEN;
  const isNeeded =
    MODULES.every(({ needsHub }) => needsHub) ||
    MODULES.some(
      (module) => module.needsHub && (controllers?.includes(module.name) === true || module.isAskedFor?.(flags)),
    );
  // Whoever gives half of a hub does not mean to run without one.
  if (!isNeeded && ![hubUrl, hubCa, cluster].some(Boolean)) return undefined;
  if (!hubUrl || !cluster)
    throw new UsageError('Give the hub with --hub-url, and the name that this cluster has there with --cluster.');
  if (!token)
    throw new UsageError(
      'Set ALLOT_AGENT_TOKEN to an agent token of this cluster. docs/agent.md shows how to make one.',
    );
  return {
    url: urlOption('--hub-url', hubUrl, ['http:', 'https:'], 'https://allot.example.com'),
    token,
    cluster,
    ca: hubCa && readFileOption('--hub-ca', hubCa),
  };
}
