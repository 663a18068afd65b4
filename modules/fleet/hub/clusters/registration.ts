import { isDeepStrictEqual } from 'node:util';
import { revokeTokens } from '../../../../db/identity/tokens.ts';
import { BULK, setBounds } from '../../../../db/bounds.ts';
import * as clusters from '../../../../db/fleet/clusters.ts';
import type { Transaction } from '../../../../db/database.ts';
import { endChecks, startChecks } from '../../../../db/fleet/readiness/checks.ts';
import { retireAllWorkloads } from '../../../../db/rightsizing/presence.ts';
import { endSchedule, lockCluster, startSchedule } from '../../../../db/rightsizing/schedule.ts';
import { forgetAgent } from '../../../../db/fleet/agents.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { LAPSES } from '../../../rightsizing/domain/automation.ts';
import { resolveBinding } from '../../domain/binding.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import type { ClusterAdmin, ClusterCreate, ClusterCreated, ClusterUpdate } from '../../../../generated/models.ts';
import { issueToken, revocationOf } from '../../../identity/hub/tokens.ts';
import { audited, type Outcome } from '../../../identity/hub/audited.ts';
import { lapseApprovals } from '../../../rightsizing/hub/automation/lapses.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { enforcePolicies } from '../../../rightsizing/hub/policy/enforcement.ts';
import { CLUSTER_TOPIC } from '../../../../platform/hub/long-poll.ts';
import { releaseClusterFromTenants } from '../../../tenants/hub/departures.ts';
import { clusterTarget, toClusterAdmin, withInventory } from './representation.ts';
import { discardHistory } from '../../../rightsizing/hub/recommender/history.ts';
import { recordTotals } from '../../../rightsizing/hub/recommender/totals.ts';

export type NewCluster = Omit<ClusterCreate, 'reason'>;

export interface ClusterVersion {
  name: string;
  ifMatch: string | undefined;
}

export async function createCluster(hub: Hub, caller: Caller, input: ClusterCreate): Promise<ClusterCreated> {
  const created = await audited(hub.db, { caller, reason: input.reason }, async (tx) => {
    const outcome = await register(tx, hub, caller, input);
    if (!outcome) throw new Problem(409, 'already_exists', `A cluster is already registered as ${input.name}.`);
    return outcome;
  });
  hub.wakeRecommender();
  hub.wakeJobs();
  return created;
}

/** Undefined when the name is taken. */
export async function register(
  tx: Transaction,
  hub: Hub,
  { actor, scope }: Caller,
  input: NewCluster,
): Promise<Outcome<ClusterCreated> | undefined> {
  const { name, environment, provider, region, description = '', owner = '', policySource = 'both' } = input;
  const metrics = resolveBinding(name, input.metrics);
  await hub.datasources.hold(tx, metrics);
  const settings = { name, description, environment, owner, policySource, provider, region, metrics };
  const row = await clusters.insertCluster(tx, actor, { ...settings, sample: hub.sample });
  if (!row) return undefined;
  await startReading(tx, name);

  const cluster = await toClusterAdmin(tx, scope, row);
  const token = { role: 'agent', cluster: name, description: `Agent of ${name}`, createdBy: actor.name } as const;
  const agentToken = input.createAgentToken === false ? undefined : await issueToken(tx, token);
  const after = { ...cluster, agentTokenId: agentToken?.token.id };
  return {
    result: { cluster, agentToken },
    changes: [{ action: 'ClusterCreated', target: clusterTarget(name), version: row.version, after }],
  };
}

export async function updateCluster(
  hub: Hub,
  caller: Caller,
  { name, ifMatch }: ClusterVersion,
  input: ClusterUpdate,
): Promise<ClusterAdmin> {
  const metrics = input.metrics && resolveBinding(name, input.metrics);
  const cluster = await audited(hub.db, { caller, reason: input.reason }, async (tx) => {
    if (metrics) await hub.datasources.hold(tx, metrics);
    const edit = { name, ifMatch, actor: caller.actor };
    const revision = await clusters.updateCluster(tx, caller.scope, edit, { ...input, metrics });
    const before = await toClusterAdmin(tx, caller.scope, revision.before);
    if (!isDeepStrictEqual(before.metrics, revision.after.metrics)) await startReading(tx, name);
    if (before.policySource !== revision.after.policy_source) {
      await lockCluster(tx, caller.scope, name);
      await enforcePolicies(tx, { cluster: name });
    }
    const after = await toClusterAdmin(tx, caller.scope, revision.after);
    return {
      result: await withInventory(tx, caller.scope, after),
      changes: [{ action: 'ClusterUpdated', target: clusterTarget(name), version: after.version, before, after }],
    };
  });
  hub.wakeRecommender();
  hub.wakeJobs();
  return cluster;
}

/** A cluster is sized and checked as soon as the hub knows where its metrics are. */
async function startReading(tx: Transaction, cluster: string): Promise<void> {
  await startSchedule(tx, cluster);
  await startChecks(tx, cluster);
}

export async function deleteCluster(
  hub: Hub,
  caller: Caller,
  { name, ifMatch, keepTenants = false }: ClusterVersion & { keepTenants?: boolean },
  reason: string,
): Promise<void> {
  await audited(hub.db, { caller, reason }, async (tx) => {
    await setBounds(tx, BULK);
    const revision = await clusters.deleteCluster(tx, caller.scope, { name, ifMatch, actor: caller.actor });
    const tenants = await releaseClusterFromTenants(tx, name, keepTenants);
    const revoked = await revokeTokens(tx, caller.scope, { cluster: name });
    const before = {
      ...(await toClusterAdmin(tx, caller.scope, revision.before)),
      tokenIds: revoked.map(({ id }) => id),
      tenantsLeftRunning: tenants.length > 0 ? tenants : undefined,
    };
    await endSchedule(tx, name);
    await discardHistory(tx, caller.scope, { cluster: name });
    await lapseApprovals(tx, { cluster: name }, LAPSES.clusterDeleted);
    await retireAllWorkloads(tx, name);
    await forgetAgent(tx, name);
    await endChecks(tx, name);
    await recordTotals(tx, name);
    return {
      result: undefined,
      changes: [
        { action: 'ClusterDeleted', target: clusterTarget(name), version: revision.after.version, before },
        ...revoked.map(revocationOf),
      ],
    };
  });
  hub.hints.send(CLUSTER_TOPIC, name);
}
