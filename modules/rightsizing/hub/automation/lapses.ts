// An approval stands until it is used, or lapses for a reason that the workload's detail and the audit log both give.
import type { Transaction } from '../../../../db/database.ts';
import {
  carryApprovalsOver,
  claimExpiredApprovals,
  listOvertaken,
  supersedeApprovals,
  type Lapsed,
} from '../../../../db/rightsizing/approvals.ts';
import type { ModeChange } from '../../../../db/rightsizing/policy/outcomes.ts';
import { SYSTEM } from '../../../../platform/domain/caller.ts';
import { recordChange } from '../../../identity/hub/audited.ts';
import { lapseByModes, lapseByRun } from '../../domain/automation.ts';
import type { RightsizingHub } from '../context.ts';

/** After a run has stored its results. */
export async function reviewApprovals(hub: RightsizingHub, tx: Transaction, cluster: string): Promise<void> {
  const kept: string[] = [];
  for (const { id, approved, latest, modes } of await listOvertaken(tx, cluster)) {
    const reason = lapseByRun(approved ?? undefined, latest ?? undefined, modes);
    if (reason) await lapseApprovals(hub, tx, { workloadIds: [id] }, reason);
    else kept.push(id);
  }
  if (kept.length > 0) await carryApprovalsOver(tx, kept);
}

export async function lapseOnModeChanges(
  hub: RightsizingHub,
  tx: Transaction,
  changes: readonly ModeChange[],
): Promise<void> {
  for (const { ids, before, after } of changes) {
    const reason = lapseByModes(before, after);
    if (reason) await lapseApprovals(hub, tx, { workloadIds: ids }, reason);
  }
}

export async function lapseApprovals(
  hub: RightsizingHub,
  tx: Transaction,
  of: { cluster: string } | { workloadIds: string[] },
  reason: string,
): Promise<void> {
  await recordLapses(hub, tx, await supersedeApprovals(tx, of, reason));
}

export function noteExpiredApprovals(hub: RightsizingHub): Promise<void> {
  return hub.db.transaction(async (tx) => recordLapses(hub, tx, await claimExpiredApprovals(tx)));
}

async function recordLapses(hub: RightsizingHub, tx: Transaction, lapsed: readonly Lapsed[]): Promise<void> {
  for (const { approval, cluster, team, name } of lapsed) {
    await recordChange(hub.identity, tx, {
      action: 'ApprovalLapsed',
      actor: SYSTEM.actor,
      reason: approval.lapseReason ?? '',
      target: { type: 'approval', id: approval.id, name, cluster, workloadId: approval.workloadId },
      team,
      before: { ...approval, state: 'pending', lapsedAt: undefined, lapseReason: undefined },
      after: { ...approval },
    });
  }
}
