import { databaseTime, inSnapshot, type Db } from '../../../../db/database.ts';
import { readAgents, recordConfigPull, recordRecheckDelivery, type AgentRow } from '../../../../db/fleet/agents.ts';
import { getCluster, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { currentEpoch } from '../../../../db/fleet/epoch.ts';
import { listPendingApprovals } from '../../../../db/rightsizing/approvals.ts';
import { readPauses, type Pauses } from '../../../../db/rightsizing/pauses.ts';
import { listPolicies } from '../../../../db/rightsizing/policy/policies.ts';
import type { AdminPolicy, ClusterConfig, ConfigFlags, ConfigPolicy } from '../../../../generated/models.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import { VERSION } from '../../../../platform/adapters/version.ts';
import type { Caller, Scope } from '../../../../platform/domain/caller.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import type { SyncState } from '../../../fleet/hub/context.ts';
import { noteReadiness } from '../../../fleet/hub/readiness/history.ts';
import type { RightsizingHub } from '../context.ts';
import { policiesSentTo } from '../policy/resolver.ts';

/** Raise it when an older agent would misread the configuration. */
const MIN_AGENT_VERSION = '0.1.0';

export async function readSyncState(db: Db, { clusters }: Scope, names: readonly string[]): Promise<SyncState> {
  // A configuration, and so its version, is the same whoever asks.
  const scope: Scope = { clusters, teams: 'all' };
  const now = await databaseTime(db);
  const epoch = await currentEpoch(db);
  const pauses = await readPauses(db, scope);
  const agents = await readAgents(db, scope, names);
  const policies = await listPolicies(db, scope, { clusters: names });
  const approvals = await listPendingApprovals(db, scope, names);

  const configOf = (cluster: ClusterRow): ClusterConfig => {
    const content: Omit<ClusterConfig, 'configVersion' | 'generatedAt'> = {
      cluster: cluster.name,
      policySource: cluster.policy_source,
      policies: policiesSentTo(cluster, policies).map(toConfigPolicy),
      flags: { ...pauseFlagsOf(pauses, cluster.name), ...recheckFlagsOf(agents.get(cluster.name)) },
      approvals: approvals.filter((one) => one.cluster === cluster.name).map(({ approval }) => approval),
      hubVersion: VERSION,
      minAgentVersion: MIN_AGENT_VERSION,
      epoch,
      epochConfirmed: agents.get(cluster.name)?.confirmed_epoch === epoch,
    };
    const digest = sha256Of(JSON.stringify(content));
    return { ...content, configVersion: `c-${digest.slice(0, 16)}`, generatedAt: formatTime(now) };
  };
  return { agents, automationOf: (cluster) => pauses.of(cluster), configOf };
}

export async function pullConfig(hub: RightsizingHub, { scope, actor }: Caller, name: string): Promise<ClusterConfig> {
  const { config, agent } = await inSnapshot(hub.db, async (snapshot) => {
    const cluster = await getCluster(snapshot, scope, name);
    const state = await readSyncState(snapshot, scope, [name]);
    return { config: state.configOf(cluster), agent: state.agents.get(name) };
  });
  // An admin who takes a look must not make the agent seem connected.
  if (actor.role !== 'agent') return config;
  await recordConfigPull(hub.db, name);
  if (agent?.recheck_requested_at) await recordRecheckDelivery(hub.db, name, agent.recheck_requested_at);
  if (!agent?.connected) await hub.db.transaction((tx) => noteReadiness(hub.fleet, tx, name));
  return config;
}

function toConfigPolicy({ id, name, type, version, priority, spec }: AdminPolicy): ConfigPolicy {
  return { id, name, type, version, priority, spec };
}

function recheckFlagsOf(agent: AgentRow | undefined): Partial<ConfigFlags> {
  return agent?.recheck_requested_at
    ? { recheck: true, recheckRequestedAt: agent.recheck_requested_at.toISOString() }
    : {};
}

function pauseFlagsOf(pauses: Pauses, cluster: string): ConfigFlags {
  const pauseScope = pauses.fleet.paused ? 'fleet' : 'cluster';
  const { paused, reason, since, resumeAt } = pauseScope === 'fleet' ? pauses.fleet : pauses.of(cluster);
  return paused ? { paused, pauseScope, pauseReason: reason, pausedAt: since, resumeAt } : { paused };
}
