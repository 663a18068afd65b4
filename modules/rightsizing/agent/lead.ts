// One term as the leader of rightsizing: the controllers, and the loops that pull from the hub and report to it.
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { readServerVersion, type ServerVersion } from '../../../platform/adapters/kubernetes/version.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import { pause } from '../../../platform/adapters/waiting.ts';
import { runReconcilers, type Reconcilers } from '../../../platform/agent/reconcilers.ts';
import { repeat } from '../../../platform/agent/repeat.ts';
import { matchersOf } from '../../../platform/domain/matchers.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { healthFromHub } from '../adapters/health/hub.ts';
import { readHealth } from '../adapters/health/prometheus.ts';
import { HubThrottling } from '../adapters/throttling/hub.ts';
import { KubeletThrottling } from '../adapters/throttling/kubelet.ts';
import { PrometheusThrottling } from '../adapters/throttling/prometheus.ts';
import { isBoostOver } from '../domain/applying/boost/boosted-pods.ts';
import { workloadOfRecord } from '../domain/applying/objects.ts';
import { endBoosts } from '../shared/perform.ts';
import type { Agent } from './agent.ts';
import { EventDelivery } from './event-delivery.ts';
import { Findings } from './findings.ts';
import { HubLink, SavedStateStore } from './hub-link.ts';
import { PolicySync } from './policy-sync.ts';
import { reconcileRightsizingPolicy } from './reconcilers/policies.ts';
import type { Term } from './reconcilers/term.ts';
import { reconcileRightsizingRecommendation } from './reconcilers/workloads.ts';
import { policyInventory, workloadStatus } from './reports.ts';
import { changesResolution } from './resolver.ts';
import { StatusReporter } from './status-reporter.ts';

const REPORT_EVERY = 10;
const BOOSTS_EVERY = 2;
const VERSION_EVERY = 600;

export const reconcilers = {
  reconcileRightsizingPolicy,
  reconcileRightsizingRecommendation,
} satisfies Reconcilers<Term>;

export async function lead(agent: Agent, leading: AbortSignal): Promise<void> {
  const { config, hub, namespace, view, resolver, clock, log } = agent;
  const { cluster, interval, rules, maxConcurrentChanges } = config;
  const client = agent.client.fence(leading);
  const store = new SavedStateStore(client, namespace);
  const policies = new PolicySync(client, view.policies);
  const link = new HubLink({ hub, cluster, store, policies, grace: config.hubGrace, clock, log });
  const delivery = new EventDelivery({ hub, cluster, client, namespace, view, log });
  const reporter = reporterFor(agent, link, store, policies);
  const findings = new Findings({ ...agent, client }, link, reporter);

  let version: ServerVersion | undefined;
  const loadVersion = async (): Promise<void> => {
    version = await readServerVersion(client);
  };

  // Nothing is decided before it is known whether the hub has asked for a pause, and what the cluster can do.
  await keepTrying(agent, leading, () => Promise.all([store.load(), delivery.load(), loadVersion()]));
  await link.pull(leading);
  const kubernetesMinor = (): number | undefined => version?.minor;
  const term = {
    client,
    view,
    resolver,
    link,
    delivery,
    ...sourcesOf(agent, client, leading),
    rules,
    maxConcurrentChanges,
    interval,
    clock,
    kubernetesMinor,
  };
  const controllers = runReconcilers(reconcilers, term, leading, log);
  agent.leaderHealth = () => ({
    hubReachable: link.status.reachable,
    queueDepth: controllers.depth(),
    unsentEvents: delivery.unsent.length,
  });

  const subscriptions = followChanges(agent, reporter);
  const every = Math.min(interval, REPORT_EVERY);
  let isFirstPull = true;
  const loops = [
    repeat(log, 'pull from the hub', interval, async (signal) => {
      if (!isFirstPull && (await link.pull(signal))) reporter.markAllChanged();
      isFirstPull = false;
    }),
    repeat(log, 'send events to the hub', every, (signal) => delivery.deliver(signal)),
    repeat(log, 'report to the hub', every, (signal) => reporter.report(signal)),
    repeat(log, 'take back start-up CPU', Math.min(interval, BOOSTS_EVERY), async () => {
      const over = view.boostedPods().filter((pod) => isBoostOver(pod, clock()));
      if (!rules.readOnly) await endBoosts({ client, view }, over);
    }),
    repeat(log, 'check the cluster', every, () => findings.refresh()),
    repeat(log, "read the cluster's version", VERSION_EVERY, loadVersion),
  ];
  await controllers.ended;
  await Promise.all(loops.map((loop) => loop.stop()));
  for (const stop of subscriptions) stop();
  agent.leaderHealth = undefined;
}

function reporterFor(agent: Agent, link: HubLink, store: SavedStateStore, policies: PolicySync): StatusReporter {
  const { config, hub, view, clock } = agent;
  return new StatusReporter({
    hub,
    cluster: config.cluster,
    allWorkloads: () => view.allWorkloads(),
    statusOf: (workload) => workloadStatus(agent, workload, clock()),
    header: () => ({
      agentVersion: config.version,
      configVersion: link.configVersion,
      epoch: store.current.epoch,
      readOnly: config.rules.readOnly,
    }),
    policies: () => ({
      policyInventory: policyInventory(agent, policies.refused),
      clusterDefaults: config.clusterDefaults,
    }),
  });
}

function followChanges({ view }: Agent, reporter: StatusReporter): (() => void)[] {
  return [
    view.records.onChange((after, before) => {
      const [now, then] = [after?.status, before?.status];
      if (after && (now?.phase !== then?.phase || now?.reason !== then?.reason))
        reporter.markChanged(workloadOfRecord(after));
    }),
    view.policies.onChange((after, before) => {
      if (changesResolution(after, before)) reporter.markAllChanged();
    }),
  ];
}

async function keepTrying({ config, log }: Agent, signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
  for (;;) {
    try {
      await work();
      return;
    } catch (error) {
      signal.throwIfAborted();
      log.warn({ error: messageOf(error) }, "cannot read the agent's ConfigMaps");
      await pause(Math.min(config.interval, REPORT_EVERY), signal);
    }
  }
}

function sourcesOf(
  { config: { throttling: own, cluster }, hub, clock }: Agent,
  client: KubeClient,
  signal: AbortSignal,
): Pick<Term, 'throttling' | 'health'> {
  if (!own || own === 'kubelet') {
    const throttling = own ? new KubeletThrottling(client) : new HubThrottling(hub, cluster, signal);
    return { throttling, health: healthFromHub(hub, cluster, signal) };
  }
  const store = new PrometheusClient(own.connection, new Destinations(own.outboundAllow));
  return {
    throttling: new PrometheusThrottling(store, own.selector, signal),
    health: (request) =>
      readHealth(store, { ...request, cluster: matchersOf(own.selector), now: Math.floor(clock()) }, signal),
  };
}
