import type { Transaction } from '../../../../db/database.ts';
import { listClusterNames } from '../../../../db/fleet/clusters.ts';
import { insertPolicyVersion, type VersionNote } from '../../../../db/rightsizing/policy/versions.ts';
import { teamOf } from '../../../../db/rightsizing/workloads.ts';
import type { AdminPolicy, ConfigAction, ConfigTarget } from '../../../../generated/models.ts';
import { EVERYTHING, type Caller } from '../../../../platform/domain/caller.ts';
import { newlyAutoPatched } from '../../../fleet/domain/readiness/gate.ts';
import { passAutoPatchGate, type GatedInput } from '../../../fleet/hub/readiness/readiness.ts';
import type { Outcome } from '../../../identity/hub/audited.ts';
import type { RightsizingHub } from '../context.ts';
import { enforcePolicies } from './enforcement.ts';
import { isMeantFor } from './resolver.ts';

const ACTIONS: Record<VersionNote['operation'], Record<'policy' | 'workload-override', ConfigAction>> = {
  create: { policy: 'PolicyCreated', 'workload-override': 'OverrideSet' },
  update: { policy: 'PolicyUpdated', 'workload-override': 'OverrideSet' },
  delete: { policy: 'PolicyDeleted', 'workload-override': 'OverrideCleared' },
  revert: { policy: 'PolicyReverted', 'workload-override': 'PolicyReverted' },
};

/**
 * The last step of every write to a policy or an override: the gate, the new version, its effect on workloads and the
 * audit entry. The write began by locking the clusters that it may reach.
 */
export async function concludeWrite(
  hub: RightsizingHub,
  tx: Transaction,
  { caller, before, after }: { caller: Caller; before?: AdminPolicy; after: AdminPolicy },
  note: VersionNote & GatedInput,
): Promise<Outcome<AdminPolicy>> {
  const registered = await listClusterNames(tx, EVERYTHING);
  const clustersAtStake = newlyAutoPatched(before, after, registered);
  const gateNote = await passAutoPatchGate(tx, caller, note, clustersAtStake);
  await insertPolicyVersion(tx, after, note);
  for (const cluster of registered) {
    const selectedBy = [before, after].flatMap((one) => (one && isMeantFor({ name: cluster }, one) ? [one.spec] : []));
    if (selectedBy.length > 0) await enforcePolicies(hub, tx, { cluster, id: after.workloadId, selectedBy });
  }

  const { id, name, clusters, workloadId, version } = after;
  const type = workloadId === undefined ? 'policy' : 'workload-override';
  const target: ConfigTarget = { type, id, name, cluster: clusters.length === 1 ? clusters[0] : undefined, workloadId };
  const change = {
    action: ACTIONS[note.operation][type],
    target,
    team: workloadId === undefined ? undefined : await teamOf(tx, workloadId),
    version,
    before,
    after: after.deletedAt === undefined ? { ...after, ...gateNote } : undefined,
  };
  return { result: after, changes: [change] };
}
