import {
  ClusterPolicySource,
  Environment,
  InstallFormat,
  type ClusterCreate,
  type ClusterInfo,
  type MetricsBinding,
} from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { requireClusters, withHub } from '../../../platform/cli/connection.ts';
import type { ReadFlags, WriteFlags } from '../../../platform/cli/options.ts';
import { remark, shortTime, show, tableOr } from '../../../platform/cli/output.ts';
import { withPrompt } from '../../../platform/cli/prompt.ts';
import type { Column } from '../../../platform/cli/table.ts';
import { DEFAULT_CLUSTER_LABEL } from '../../../platform/domain/matchers.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { LOCAL_DATASOURCE } from '../domain/binding.ts';

export interface AddFlags extends WriteFlags {
  environment: Environment;
  description?: string;
  owner?: string;
  provider?: string;
  region?: string;
  policySource?: ClusterPolicySource;
  datasource?: string;
  clusterLabel?: string;
  clusterLabelValue?: string;
  agentToken: boolean;
}

export interface RemoveFlags extends WriteFlags {
  yes?: boolean;
  keepTenants?: boolean;
}

export interface InstallFlags extends ReadFlags {
  format: InstallFormat;
  webhook?: boolean;
  certManager?: boolean;
}

const COLUMNS: Column[] = [
  { title: 'Name' },
  { title: 'Environment' },
  { title: 'Agent' },
  { title: 'Readiness' },
  { title: 'Workloads', align: 'right' },
  { title: 'Auto-patch', align: 'right' },
  { title: 'Blocked', align: 'right' },
  { title: 'Automation' },
  { title: 'Last run' },
];

export function list(flags: ReadFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const clusters = await bodyOf(hub.GET('/v1/clusters'));
    const whenEmpty = 'No clusters. An admin registers one with "allot clusters add".';
    await show(flags, clusters, () => tableOr(whenEmpty, COLUMNS, clusters.items.map(rowOf)));
    for (const { name, lastRun } of flags.output === 'table' ? clusters.items : []) {
      if (lastRun?.error) remark(`The last run of ${name} failed: ${lastRun.error}`);
    }
  });
}

function rowOf(cluster: ClusterInfo): string[] {
  const { name, environment = '-', agentStatus, readiness, counts, lastRun } = cluster;
  return [
    name,
    environment,
    agentStatus === 'never' ? 'never seen' : agentStatus,
    readiness?.state ?? '-',
    ...[counts.workloads, counts.autoPatch, counts.blocked].map(String),
    pauseOf(cluster),
    lastRun ? `${shortTime(lastRun.finishedAt)}${lastRun.succeeded ? '' : ' (failed)'}` : '-',
  ];
}

function pauseOf({ paused, automation }: ClusterInfo): string {
  if (!automation?.paused) return paused ? 'fleet paused' : 'not paused';
  return automation.resumeAt ? `paused until ${shortTime(automation.resumeAt)}` : 'paused';
}

export function add(name: string, flags: AddFlags): Promise<void> {
  const { environment, description, owner, provider, region, policySource, reason } = flags;
  const settings = { name, environment, description, owner, provider, region, policySource };
  const body: ClusterCreate = { ...settings, metrics: bindingOf(flags), createAgentToken: flags.agentToken, reason };
  return withHub(flags, async (hub) => {
    const created = await bodyOf(hub.POST('/v1/admin/clusters', { body }));
    const token = created.agentToken?.value;
    remark(`Registered ${name} as ${environment}.${token ? " Its agent's token is shown only this once:" : ''}`);
    await show(flags, created, () => (token ? [token] : []));
    remark(`Next: "allot clusters install ${name}", then "allot doctor ${name}".`);
  });
}

function bindingOf({ datasource, clusterLabel, clusterLabelValue }: AddFlags): MetricsBinding | undefined {
  if ((datasource ?? clusterLabel ?? clusterLabelValue) === undefined) return undefined;
  return {
    datasourceId: datasource ?? LOCAL_DATASOURCE,
    clusterLabel: clusterLabel ?? DEFAULT_CLUSTER_LABEL,
    clusterLabelValue,
  };
}

export function install(cluster: string, flags: InstallFlags): Promise<void> {
  const { format, webhook, certManager } = flags;
  return withHub(flags, async (hub) => {
    await requireClusters(hub, [cluster]);
    const params = { path: { cluster }, query: { format, webhook, certManager } };
    const snippet = await bodyOf(hub.GET('/v1/admin/clusters/{cluster}/install', { params }));
    await show(flags, snippet, () => [snippet.content.trimEnd()]);
    if (flags.output === 'table') remark(...(snippet.notes ?? []).map((note) => `Note: ${note}`));
  });
}

export function remove(name: string, flags: RemoveFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    await requireClusters(hub, [name]);
    const path = { cluster: name };
    const cluster = await bodyOf(hub.GET('/v1/admin/clusters/{cluster}', { params: { path } }));
    if (cluster.environment === 'prod' && process.stdin.isTTY && !flags.yes) {
      const typed = await withPrompt((prompt) => prompt.ask(`${name} is a prod cluster. Type its name to remove it: `));
      if (typed?.trim() !== name) throw new SetupError('That is not its name. Nothing was removed.');
    }
    const params = { path, query: { keepTenants: flags.keepTenants }, header: { 'If-Match': etagOf(cluster.version) } };
    await bodyOf(hub.DELETE('/v1/admin/clusters/{cluster}', { params, body: { reason: flags.reason } }));
    await show(flags, cluster, () => [`Removed ${name} and revoked its tokens. Nothing in the cluster was changed.`]);
  });
}
