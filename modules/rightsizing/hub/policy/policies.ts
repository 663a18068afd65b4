import type { Transaction } from '../../../../db/database.ts';
import { listClusterNames } from '../../../../db/fleet/clusters.ts';
import { lockAllClusters } from '../../../../db/fleet/workloads.ts';
import * as policies from '../../../../db/rightsizing/policy/policies.ts';
import { findPolicyVersion } from '../../../../db/rightsizing/policy/versions.ts';
import type { AdminPolicy, PolicyInput, PolicyRevert } from '../../../../generated/models.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { audited, type Outcome } from '../../../identity/hub/audited.ts';
import type { RightsizingHub } from '../context.ts';
import { policyContent, refuseOtherType } from './content.ts';
import { concludeWrite } from './history.ts';

export interface PolicyAtVersion {
  id: string;
  ifMatch: string | undefined;
}

export function createPolicy(hub: RightsizingHub, caller: Caller, input: PolicyInput): Promise<AdminPolicy> {
  return writing(hub, caller, input.reason, async (tx) => {
    const content = policyContent(input, await listClusterNames(tx, caller.scope));
    const after = await policies.insertPolicy(tx, caller.actor, content);
    if (!after) throw policies.duplicateOf(content);
    return concludeWrite(hub, tx, { caller, after }, { ...input, operation: 'create' });
  });
}

export function updatePolicy(
  hub: RightsizingHub,
  caller: Caller,
  at: PolicyAtVersion,
  input: PolicyInput,
): Promise<AdminPolicy> {
  const { scope, actor } = caller;
  return writing(hub, caller, input.reason, async (tx) => {
    refuseOtherType(refuseDeleted(await policies.holdPolicy(tx, scope, at.id)), input);
    const content = policyContent(input, await listClusterNames(tx, scope));
    const revision = await policies.replacePolicy(tx, scope, { ...at, actor }, content);
    return concludeWrite(hub, tx, { caller, ...revision }, { ...input, operation: 'update' });
  });
}

export function deletePolicy(
  hub: RightsizingHub,
  caller: Caller,
  at: PolicyAtVersion,
  reason: string,
): Promise<AdminPolicy> {
  const { scope, actor } = caller;
  return writing(hub, caller, reason, async (tx) => {
    refuseDeleted(await policies.holdPolicy(tx, scope, at.id));
    const revision = await policies.deletePolicy(tx, scope, { ...at, actor });
    return concludeWrite(hub, tx, { caller, ...revision }, { reason, operation: 'delete' });
  });
}

export function revertPolicy(
  hub: RightsizingHub,
  caller: Caller,
  at: PolicyAtVersion,
  input: PolicyRevert,
): Promise<AdminPolicy> {
  const { scope, actor } = caller;
  return writing(hub, caller, input.reason, async (tx) => {
    const policy = await policies.holdPolicy(tx, scope, at.id);
    const earlier = await findPolicyVersion(tx, scope, policy, input.version);
    if (!earlier || earlier.deleted) {
      const message = `Choose a version from 1 to ${policy.version} in which the policy was not deleted.`;
      throw new Problem(400, 'invalid_version', message);
    }
    const { name, description, clusters, spec } = earlier;
    const restored = { ...policy, name, description, clusters, spec };
    // A cluster that it names may have been removed since.
    const content = policy.workloadId ? restored : policyContent(restored, await listClusterNames(tx, scope));
    const revision = await policies.replacePolicy(tx, scope, { ...at, actor }, content);
    return concludeWrite(
      hub,
      tx,
      { caller, ...revision },
      { ...input, operation: 'revert', revertedFrom: input.version },
    );
  });
}

/** A run or a report either ends before the policy changes, and its workloads are resolved anew, or sees the change. */
function writing(
  hub: RightsizingHub,
  caller: Caller,
  reason: string,
  work: (tx: Transaction) => Promise<Outcome<AdminPolicy>>,
): Promise<AdminPolicy> {
  return audited(hub.identity, { caller, reason }, async (tx) => {
    await lockAllClusters(tx);
    return work(tx);
  });
}

function refuseDeleted(policy: AdminPolicy): AdminPolicy {
  if (policy.deletedAt === undefined) return policy;
  throw new Problem(
    409,
    'policy_deleted',
    `${policy.name} is deleted. Revert it to an earlier version to get it back.`,
  );
}
