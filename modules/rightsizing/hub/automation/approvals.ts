import { databaseTime } from '../../../../db/database.ts';
import { lockCluster } from '../../../../db/fleet/workloads.ts';
import { insertApproval } from '../../../../db/rightsizing/approvals.ts';
import { getWorkload, getWorkloadToChange } from '../../../../db/rightsizing/workloads.ts';
import type { Approval, ApprovalRequest, ConfigTarget, WorkloadDetail } from '../../../../generated/models.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { passAutoPatchGate } from '../../../fleet/hub/readiness/readiness.ts';
import { audited } from '../../../identity/hub/audited.ts';
import { LAPSES, parseApprovalExpiry } from '../../domain/automation.ts';
import type { RightsizingHub } from '../context.ts';
import { lapseApprovals } from './lapses.ts';

export function approve(
  hub: RightsizingHub,
  caller: Caller,
  workloadId: string,
  input: ApprovalRequest,
): Promise<Approval> {
  const { recommendationID, reason } = input;
  return audited(hub.identity, { caller, reason }, async (tx) => {
    const { cluster, team, name } = await getWorkloadToChange(tx, caller.scope, workloadId);
    const expiresAt = parseApprovalExpiry(input, await databaseTime(tx));
    await lockCluster(tx, caller.scope, cluster);
    // Read again, since a run may have ended while this waited for the lock.
    refuseUnapprovable(await getWorkload(tx, caller.scope, workloadId), recommendationID);
    const gateNote = await passAutoPatchGate(tx, caller, input, [cluster]);

    await lapseApprovals(hub, tx, { workloadIds: [workloadId] }, LAPSES.replaced);
    const approvedBy = caller.actor;
    const approval = await insertApproval(tx, { workloadId, recommendationID, approvedBy, expiresAt, reason });
    const target: ConfigTarget = { type: 'approval', id: approval.id, name, cluster, workloadId };
    return {
      result: approval,
      changes: [{ action: 'WorkloadApproved', target, team, after: { ...approval, ...gateNote } }],
    };
  });
}

function refuseUnapprovable({ id, recommendation, modes, exclusion }: WorkloadDetail, recommendationID: string): void {
  if (exclusion === 'excluded') {
    const message = `${id} is excluded: both of its modes are off. Its effective policy shows what sets them.`;
    throw new Problem(409, 'not_in_audit', message);
  }
  if (modes.cpu !== 'audit' && modes.memory !== 'audit') {
    const message = `Only a resource in audit needs approval. CPU is in ${modes.cpu} and memory in ${modes.memory}.`;
    throw new Problem(409, 'not_in_audit', message);
  }
  if (recommendation?.id !== recommendationID.toLowerCase()) {
    const message = "That is not the workload's latest recommendation. Read the workload again and review what it has.";
    throw new Problem(409, 'recommendation_stale', message);
  }
}
