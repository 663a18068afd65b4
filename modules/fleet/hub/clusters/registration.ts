import { isDeepStrictEqual } from 'node:util';
import { BULK, setBounds } from '../../../../db/bounds.ts';
import type { Transaction } from '../../../../db/database.ts';
import { forgetAgent } from '../../../../db/fleet/agents.ts';
import * as clusters from '../../../../db/fleet/clusters.ts';
import { endChecks, startChecks } from '../../../../db/fleet/readiness/checks.ts';
import { lockCluster } from '../../../../db/fleet/workloads.ts';
import { revokeTokens } from '../../../../db/identity/tokens.ts';
import type { ClusterAdmin, ClusterCreate, ClusterCreated, ClusterUpdate } from '../../../../generated/models.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { CLUSTER_TOPIC } from '../../../../platform/hub/long-poll.ts';
import { audited, type Outcome } from '../../../identity/hub/audited.ts';
import { issueToken, revocationOf } from '../../../identity/hub/tokens.ts';
import { resolveBinding } from '../../domain/binding.ts';
import type { FleetHub } from '../context.ts';
import { clusterTarget, toClusterAdmin, withInventory } from './representation.ts';

export type NewCluster = Omit<ClusterCreate, 'reason'>;

export interface ClusterVersion {
  name: string;
  ifMatch: string | undefined;
}

export async function createCluster(hub: FleetHub, caller: Caller, input: ClusterCreate): Promise<ClusterCreated> {
  const created = await audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const outcome = await register(tx, hub, caller, input);
    if (!outcome) throw new Problem(409, 'already_exists', `A cluster is already registered as ${input.name}.`);
    return outcome;
  });
  hub.wakeJobs();
  return created;
}

/** Undefined when the name is taken. */
export async function register(
  tx: Transaction,
  hub: FleetHub,
  { actor, scope }: Caller,
  input: NewCluster,
): Promise<Outcome<ClusterCreated> | undefined> {
  const { name, environment, provider, region, description = '', owner = '', policySource = 'both' } = input;
  const metrics = resolveBinding(name, input.metrics);
  await hub.datasources.hold(tx, metrics);
  const settings = { name, description, environment, owner, policySource, provider, region, metrics };
  const row = await clusters.insertCluster(tx, actor, { ...settings, sample: hub.sample });
  if (!row) return undefined;
  await startReading(hub, tx, name);

  const cluster = await toClusterAdmin(hub, tx, scope, row);
  const token = { role: 'agent', cluster: name, description: `Agent of ${name}`, createdBy: actor.name } as const;
  const agentToken = input.createAgentToken === false ? undefined : await issueToken(tx, token);
  const after = { ...cluster, agentTokenId: agentToken?.token.id };
  return {
    result: { cluster, agentToken },
    changes: [{ action: 'ClusterCreated', target: clusterTarget(name), version: row.version, after }],
  };
}

export async function updateCluster(
  hub: FleetHub,
  caller: Caller,
  { name, ifMatch }: ClusterVersion,
  input: ClusterUpdate,
): Promise<ClusterAdmin> {
  const metrics = input.metrics && resolveBinding(name, input.metrics);
  const cluster = await audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    if (metrics) await hub.datasources.hold(tx, metrics);
    const edit = { name, ifMatch, actor: caller.actor };
    const revision = await clusters.updateCluster(tx, caller.scope, edit, { ...input, metrics });
    const before = await toClusterAdmin(hub, tx, caller.scope, revision.before);
    if (!isDeepStrictEqual(before.metrics, revision.after.metrics)) await startReading(hub, tx, name);
    if (before.policySource !== revision.after.policy_source) {
      await lockCluster(tx, caller.scope, name);
      await hub.extensions.run('onPolicySourceChanged', tx, name);
    }
    const after = await toClusterAdmin(hub, tx, caller.scope, revision.after);
    return {
      result: await withInventory(tx, caller.scope, after),
      changes: [{ action: 'ClusterUpdated', target: clusterTarget(name), version: after.version, before, after }],
    };
  });
  hub.wakeJobs();
  return cluster;
}

/** A cluster is sized and checked as soon as the hub knows where its metrics are. */
async function startReading(hub: FleetHub, tx: Transaction, cluster: string): Promise<void> {
  await hub.extensions.run('onClusterBound', tx, cluster);
  await startChecks(tx, cluster);
}

export async function deleteCluster(
  hub: FleetHub,
  caller: Caller,
  { name, ifMatch, keepTenants }: ClusterVersion & { keepTenants?: boolean },
  reason: string,
): Promise<void> {
  await audited(hub.identity, { caller, reason }, async (tx) => {
    await setBounds(tx, BULK);
    const revision = await clusters.deleteCluster(tx, caller.scope, { name, ifMatch, actor: caller.actor });
    const notes = await hub.extensions.run('beforeClusterDeleted', tx, name, { keepTenants });
    const revoked = await revokeTokens(tx, caller.scope, { cluster: name });
    const before = {
      ...(await toClusterAdmin(hub, tx, caller.scope, revision.before)),
      tokenIds: revoked.map(({ id }) => id),
      ...notes.reduce((all, note) => ({ ...all, ...note }), {}),
    };
    await hub.extensions.run('onClusterDeleted', tx, caller.scope, name);
    await forgetAgent(tx, name);
    await endChecks(tx, name);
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
