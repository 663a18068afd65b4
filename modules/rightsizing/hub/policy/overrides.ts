import type { Db } from '../../../../db/database.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { lockCluster } from '../../../../db/fleet/workloads.ts';
import { deletePolicy, findOverride, insertPolicy, replacePolicy } from '../../../../db/rightsizing/policy/policies.ts';
import { getWorkload, getWorkloadToChange } from '../../../../db/rightsizing/workloads.ts';
import { ResourceName, type AdminPolicy, type WorkloadOverrideInput } from '../../../../generated/models.ts';
import { requireAdmin, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { versionRequired } from '../../../../platform/domain/versions.ts';
import { audited } from '../../../identity/hub/audited.ts';
import type { RightsizingHub } from '../context.ts';
import { overrideContent } from './content.ts';
import { concludeWrite } from './history.ts';

export interface OverrideAtVersion {
  workloadId: string;
  ifMatch: string | undefined;
}

export async function getOverride(db: Db, scope: Scope, workloadId: string): Promise<AdminPolicy> {
  await getWorkload(db, scope, workloadId);
  return existingOverride(db, scope, workloadId);
}

export function putOverride(
  hub: RightsizingHub,
  caller: Caller,
  { workloadId, ifMatch }: OverrideAtVersion,
  input: WorkloadOverrideInput,
): Promise<AdminPolicy> {
  const { scope, actor } = caller;
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const workload = await getWorkloadToChange(tx, scope, workloadId);
    const content = overrideContent(workload, input);
    const { environment } = await getCluster(tx, scope, workload.cluster);
    if (environment === 'prod' && ResourceName.some((resource) => input.spec[resource]?.mode === 'auto-patch')) {
      requireAdmin(caller, 'set auto-patch in a prod cluster');
    }

    await lockCluster(tx, scope, workload.cluster);
    const existing = await findOverride(tx, scope, workloadId);
    // A rollback tells the query's value, and teams may share a namespace.
    const [health, before] = [input, existing].map((one) => one?.spec.guardrails?.rollback?.health);
    if (health?.query && !isSameJson(health, before)) requireAdmin(caller, 'set or change a health query');
    if (existing) {
      const revision = await replacePolicy(tx, scope, { id: existing.id, actor, ifMatch }, content);
      return concludeWrite(hub, tx, { caller, ...revision }, { ...input, operation: 'update' });
    }
    if (ifMatch !== undefined) {
      throw new Problem(412, 'version_conflict', 'The workload has no override now. Leave out If-Match to create one.');
    }
    const after = await insertPolicy(tx, actor, content);
    // Someone else has just created it.
    if (!after) throw versionRequired();
    return concludeWrite(hub, tx, { caller, after }, { ...input, operation: 'create' });
  });
}

export async function deleteOverride(
  hub: RightsizingHub,
  caller: Caller,
  { workloadId, ifMatch }: OverrideAtVersion,
  reason: string,
): Promise<void> {
  const { scope, actor } = caller;
  await audited(hub.identity, { caller, reason }, async (tx) => {
    await lockCluster(tx, scope, (await getWorkloadToChange(tx, scope, workloadId)).cluster);
    const { id } = await existingOverride(tx, scope, workloadId);
    const revision = await deletePolicy(tx, scope, { id, actor, ifMatch });
    return concludeWrite(hub, tx, { caller, ...revision }, { reason, operation: 'delete' });
  });
}

async function existingOverride(db: Db, scope: Scope, workloadId: string): Promise<AdminPolicy> {
  const override = await findOverride(db, scope, workloadId);
  if (override) return override;
  throw new Problem(404, 'not_found', `${workloadId} has no override.`);
}
