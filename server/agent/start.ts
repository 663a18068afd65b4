import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Logger } from 'pino';
import { connectToHub } from '../../adapters/hub/client.ts';
import { connect } from '../../adapters/kubernetes/connect.ts';
import { pause } from '../../adapters/kubernetes/waiting.ts';
import { whileLeading } from '../../controllers/runtime/election.ts';
import { messageOf } from '../../domain/text.ts';
import { toSeconds } from '../../domain/time.ts';
import { sendStatus } from '../../services/agent/status-reporter.ts';
import { admitPod } from '../../services/applying/admit-pod.ts';
import { ClusterView } from '../../services/applying/cluster-view.ts';
import { Resolver } from '../../services/applying/resolver.ts';
import type { Agent } from './agent.ts';
import type { AgentConfig } from './config.ts';
import { checkSelf } from './findings.ts';
import type { Vitals } from './health.ts';
import { lead } from './lead.ts';
import type { RunningWebhook } from './webhook.ts';

const LEASE = 'allot-agent';
/** Seconds that the first lists may take before the agent looks for the cause. */
const FIRST_DIAGNOSIS = 5;

export interface RunningAgent {
  ports: { webhook?: number; health?: number };
  vitals(): Vitals;
  /** Rejects if the agent fails. It does not end by itself. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

/** Every replica follows the cluster and serves the webhook. Only the leader acts and talks to the hub. */
export async function startAgent(config: AgentConfig, log: Logger): Promise<RunningAgent> {
  const hub = connectToHub(config.hub);
  const { client, namespace: ownNamespace } = await connect(config.kubernetes);
  const namespace = config.namespace ?? ownNamespace;
  const view = new ClusterView(client, log);
  const resolver = new Resolver(view, { defaults: config.clusterDefaults, readOnly: config.rules.readOnly });
  const agent: Agent = { config, hub, client, namespace, view, resolver, log, clock: () => toSeconds(new Date()) };

  let isReady = false;
  const vitals = (): Vitals => ({ ready: isReady, following: isReady && view.healthy, leader: agent.leaderVitals?.() });
  const health = config.healthListen && (await (await import('./health.ts')).serveHealth(config.healthListen, vitals));
  const webhook = await startWebhook(agent, () => isReady).catch((error: unknown) => {
    health?.stop();
    client.close();
    throw error;
  });

  const stopping = new AbortController();
  const run = async (): Promise<void> => {
    const { signal } = stopping;
    if (!(await fillCaches(agent, signal))) return;
    isReady = true;
    log.info({ cluster: config.cluster, namespace, workloads: view.allWorkloads().length }, 'following the cluster');
    const { leaseDuration } = config;
    const timing = { leaseDuration, renewDeadline: (leaseDuration * 2) / 3, retryPeriod: (leaseDuration * 2) / 15 };
    const identity = `${hostname()}_${randomUUID()}`;
    await whileLeading({ client, namespace, name: LEASE, identity, ...timing, log, signal }, (leading) =>
      lead(agent, leading),
    );
  };
  const ended = run().finally(async () => {
    stopping.abort();
    await webhook?.stop();
    health?.stop();
    client.close();
  });
  return {
    ports: { webhook: webhook?.port, health: health?.port },
    vitals,
    ended,
    stop: () => {
      stopping.abort();
      return ended;
    },
  };
}

async function startWebhook(
  { config, client, namespace, view, log }: Agent,
  isReady: () => boolean,
): Promise<RunningWebhook | undefined> {
  if (!config.webhook) return undefined;
  const { runWebhook } = await import('./webhook.ts');
  return runWebhook({
    ...config.webhook,
    client,
    namespace,
    log,
    review: (pod, podNamespace) => (isReady() && !config.rules.readOnly ? admitPod(view, pod, podNamespace) : []),
  });
}

/** False if the signal comes first. Missing CRDs or rights keep a cache empty, so meanwhile it says which. */
async function fillCaches(agent: Agent, signal: AbortSignal): Promise<boolean> {
  const { config, hub, view, log } = agent;
  const waiting = new AbortController();
  const diagnose = async (): Promise<void> => {
    await pause(FIRST_DIAGNOSIS, waiting.signal);
    while (!waiting.signal.aborted) {
      try {
        const body = { agentVersion: config.version, ...(await checkSelf(agent)), items: [] };
        await sendStatus({ hub, cluster: config.cluster }, body, waiting.signal);
      } catch (error) {
        log.debug({ error: messageOf(error) }, 'cannot tell the hub why the agent is not ready');
      }
      await pause(config.interval, waiting.signal);
    }
  };
  void diagnose();
  const isFilled = await view.start(signal).then(
    () => true,
    () => false,
  );
  waiting.abort();
  return isFilled;
}
