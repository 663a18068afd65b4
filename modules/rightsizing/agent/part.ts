import { pause } from '../../../platform/adapters/waiting.ts';
import { hubOf, type Part, type Runtime } from '../../../platform/agent/part.ts';
import type { JsonPatchOperation } from '../../../platform/domain/kubernetes/json.ts';
import { LABELS } from '../../../platform/domain/kubernetes/names.ts';
import { destinedNode, groupOfNode } from '../../../platform/domain/kubernetes/node-groups.ts';
import type { Pod } from '../../../platform/domain/kubernetes/objects.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { POLICIES, RECORDS } from '../adapters/custom-resources.ts';
import { admissionPatch } from '../domain/applying/injection.ts';
import { stateOfGroup } from '../domain/applying/node-groups.ts';
import { stateOf } from '../domain/applying/state.ts';
import type { Agent, CapacitySource } from './agent.ts';
import { ClusterView } from './cluster-view.ts';
import { checkSelf } from './findings.ts';
import type { RightsizingConfig } from './flags.ts';
import { lead } from './lead.ts';
import { Resolver } from './resolver.ts';
import { CAPABILITIES } from './self-checks/permissions.ts';
import { sendStatus } from './status-reporter.ts';
import type { RunningWebhook } from './webhook/webhook-server.ts';

/** Seconds that the start may take before the agent looks for the cause. */
const FIRST_DIAGNOSIS = 5;

/** Enough to fill the caches. The self-checks report on the other permissions. */
const WATCHING = CAPABILITIES.read.cluster
  .filter(({ verbs }) => verbs.includes('watch'))
  .map((rule) => ({ ...rule, verbs: ['list', 'watch'] }));

/** Every replica follows the cluster and serves the webhook. */
export async function createPart(runtime: Runtime, own: RightsizingConfig, capacity: CapacitySource): Promise<Part> {
  const { client, namespace, log, clock } = runtime;
  const { client: hub, cluster } = hubOf(runtime);
  const config = { ...runtime.config, ...own, cluster };
  const view = new ClusterView(client, log, capacity.annotations);
  const resolver = new Resolver(view, { defaults: config.clusterDefaults, readOnly: config.rules.readOnly });
  const agent: Agent = { config, hub, client, namespace, view, resolver, capacity, log, clock };

  let isFilled = false;
  const webhook = await startWebhook(agent, () => isFilled);
  return {
    lease: 'allot-agent',
    needs: { crds: [POLICIES, RECORDS], cluster: WATCHING, manifest: 'deploy/agent/rbac.yaml' },
    ports: { webhook: webhook?.port },
    whileStarting: (signal) => diagnose(agent, signal),
    follow: async (signal) => {
      await view.start(signal);
      isFilled = true;
      log.info({ cluster, namespace, workloads: view.allWorkloads().length }, 'following the cluster');
    },
    lead: (leading) => lead(agent, leading),
    health: () => ({ following: view.healthy, leader: agent.leaderHealth?.() }),
    stop: async () => webhook?.stop(),
  };
}

async function startWebhook(
  { config, client, namespace, view, log }: Agent,
  isFilled: () => boolean,
): Promise<RunningWebhook | undefined> {
  if (!config.webhook) return undefined;
  const { runWebhook } = await import('./webhook/webhook.ts');
  return runWebhook({
    ...config.webhook,
    client,
    namespace,
    log,
    review: (pod, podNamespace) => (isFilled() && !config.rules.readOnly ? admitPod(view, pod, podNamespace) : []),
  });
}

/** Tells the hub which CRDs or rights are missing, so that `allot doctor` can show it. */
async function diagnose(agent: Agent, signal: AbortSignal): Promise<void> {
  const { config, hub, log } = agent;
  const fenced = { ...agent, client: agent.client.fence(signal) };
  await pause(FIRST_DIAGNOSIS, signal);
  while (!signal.aborted) {
    try {
      const body = { agentVersion: config.version, ...(await checkSelf(fenced)), items: [] };
      await sendStatus({ hub, cluster: config.cluster }, body, signal);
    } catch (error) {
      log.debug({ error: messageOf(error) }, 'cannot tell the hub why the agent is not ready');
    }
    await pause(config.interval, signal);
  }
}

/** The webhook's answer for a new pod. It comes from the caches alone, so it is quick and needs no hub. */
function admitPod(view: ClusterView, pod: Pod, namespace: string): JsonPatchOperation[] {
  const optsOut = [pod, view.namespaces.get({ name: namespace })].some(
    (object) => object?.metadata.labels?.[LABELS.skipWebhook] === 'true',
  );
  const record = optsOut ? undefined : view.recordBehind(pod, namespace);
  if (!record) return [];
  const admission = {
    limitRanges: view.limitRanges.inNamespace(namespace),
    quotas: view.quotas.inNamespace(namespace),
  };
  const nodeGroup = groupOfNode(view.nodes.get({ name: destinedNode(pod.spec) ?? '' }));
  return admissionPatch(pod, stateOfGroup(stateOf(record.status), nodeGroup), admission);
}
