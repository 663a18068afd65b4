// An approval stands until it is used, or lapses for a reason that the workload's detail and the audit log both give.
import {
  carryApprovalsOver,
  claimExpiredApprovals,
  listOvertaken,
  supersedeApprovals,
  type Lapsed,
} from '../../../../db/rightsizing/approvals.ts';
import type { Db, Transaction } from '../../../../db/database.ts';
import type { ModeChange } from '../../../../db/rightsizing/policy/outcomes.ts';
import { SYSTEM } from '../../../../platform/domain/caller.ts';
import { lapseByModes, lapseByRun } from '../../domain/automation.ts';
import { recordChange } from '../../../identity/hub/audited.ts';

/** After a run has stored its results. */
export async function reviewApprovals(tx: Transaction, cluster: string): Promise<void> {
  const standing: string[] = [];
  for (const { id, approved, latest, modes } of await listOvertaken(tx, cluster)) {
    const reason = lapseByRun(approved ?? undefined, latest ?? undefined, modes);
    if (reason) await lapseApprovals(tx, { workloadIds: [id] }, reason);
    else standing.push(id);
  }
  if (standing.length > 0) await carryApprovalsOver(tx, standing);
}

export async function lapseOnModeChanges(tx: Transaction, changes: readonly ModeChange[]): Promise<void> {
  for (const { ids, before, after } of changes) {
    const reason = lapseByModes(before, after);
    if (reason) await lapseApprovals(tx, { workloadIds: ids }, reason);
  }
}

export async function lapseApprovals(
  tx: Transaction,
  of: { cluster: string } | { workloadIds: string[] },
  reason: string,
): Promise<void> {
  await recordLapses(tx, await supersedeApprovals(tx, of, reason));
}

export function noteExpiredApprovals(db: Db): Promise<void> {
  return db.transaction(async (tx) => recordLapses(tx, await claimExpiredApprovals(tx)));
}

async function recordLapses(tx: Transaction, lapsed: readonly Lapsed[]): Promise<void> {
  for (const { approval, cluster, team, name } of lapsed) {
    await recordChange(tx, {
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
