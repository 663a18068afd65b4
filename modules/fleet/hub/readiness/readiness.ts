import { databaseTime, type Db, type Transaction } from '../../../../db/database.ts';
import { requestAgentRecheck } from '../../../../db/fleet/agents.ts';
import { clusterNotFound } from '../../../../db/fleet/clusters.ts';
import { requestHubRecheck } from '../../../../db/fleet/readiness/checks.ts';
import { readFacts, type ReadinessFacts } from '../../../../db/fleet/readiness/facts.ts';
import { lockCluster } from '../../../../db/fleet/workloads.ts';
import { optionalTime } from '../../../../db/sql.ts';
import type { ClusterReadiness, RecheckAccepted } from '../../../../generated/models.ts';
import { EVERYTHING, requireAdmin, type Scope, type Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { toDate, toSeconds } from '../../../../platform/domain/time.ts';
import { activityChecks } from '../../domain/readiness/activity-checks.ts';
import { assessReadiness, type Assessment } from '../../domain/readiness/summary.ts';
import type { FleetHub } from '../context.ts';

export function assess(facts: ReadinessFacts): Assessment {
  const activity = activityChecks({
    cluster: facts.cluster,
    registeredAt: toSeconds(facts.created_at),
    lastPullAt: facts.last_config_pull_at ? toSeconds(facts.last_config_pull_at) : undefined,
    isConnected: facts.connected ?? false,
    hasRecommendation: facts.has_recommendation,
    lastRunAt: facts.last_finished_at ? toSeconds(facts.last_finished_at) : undefined,
    lastRunError: facts.last_error ?? undefined,
  });
  const results = { hub: [...activity, ...facts.hub_checks], agent: facts.agent_checks ?? [] };
  return assessReadiness(results, facts.created_at.toISOString());
}

/** By cluster name. Without `clusters`, of all that the scope has. */
export async function assessClusters(
  db: Db,
  scope: Scope,
  clusters?: readonly string[],
): Promise<Map<string, Assessment>> {
  return new Map((await readFacts(db, scope, clusters)).map((facts) => [facts.cluster, assess(facts)]));
}

export async function getReadiness(db: Db, scope: Scope, cluster: string): Promise<ClusterReadiness> {
  const [facts] = await readFacts(db, scope, [cluster]);
  if (!facts) throw clusterNotFound(cluster);
  const assessment = assess(facts);
  return {
    cluster,
    ...assessment,
    // A state that has only just changed is not in the history yet.
    stateSince: (assessment.state === facts.state ? facts.state_since : toDate(await databaseTime(db))).toISOString(),
    capabilities: facts.capabilities ?? undefined,
    // Nobody should wait for an agent that is not there.
    recheckRequestedAt: optionalTime(facts.hub_recheck_at ?? (facts.connected ? facts.agent_recheck_at : null)),
  };
}

export async function recheck(hub: FleetHub, scope: Scope, cluster: string): Promise<RecheckAccepted> {
  const requestedAt = await hub.db.transaction(async (tx) => {
    await lockCluster(tx, scope, cluster);
    const now = toDate(await databaseTime(tx));
    await requestAgentRecheck(tx, cluster, now);
    await requestHubRecheck(tx, cluster, now);
    return now.toISOString();
  });
  hub.wakeJobs();
  return { requestedAt, hubChecks: true, agentRecheck: true };
}

export interface GatedInput {
  overrideReadiness?: boolean;
}

/**
 * Every write that can lead to automatic changes passes here inside its transaction: policies, overrides, reverts and
 * approvals. `clusters` are those in which it newly allows them. Returns what to add to the audit entry's `after`.
 */
export async function passAutoPatchGate(
  tx: Transaction,
  caller: Caller,
  { overrideReadiness }: GatedInput,
  clusters: readonly string[],
): Promise<GatedInput> {
  if (overrideReadiness) {
    requireAdmin(caller, 'override readiness');
    return { overrideReadiness };
  }
  const unready = [...(await assessClusters(tx, EVERYTHING, clusters))]
    .filter(([, { state }]) => state !== 'AutomationReady')
    .map(([cluster, { state, blockedBy }]) => `${cluster} is ${state} (${listSome(blockedBy, 3)})`);
  if (unready.length === 0) return {};
  throw new Problem(
    409,
    'cluster_not_automation_ready',
    `Automatic changes need AutomationReady, but ${listSome(unready)}. GET /v1/clusters/{cluster}/readiness has the ` +
      'remedies. An admin may go ahead with overrideReadiness.',
  );
}
