// Whoever writes here holds `lockCluster`, except to note an expiry.
import { v7 as uuid } from 'uuid';
import type {
  Actor,
  Approval,
  ConfigApproval,
  Event,
  WorkloadRecommendation,
  WorkloadRef,
} from '../../generated/models.ts';
import { LAPSES } from '../../modules/rightsizing/domain/automation.ts';
import type { Modes } from '../../modules/rightsizing/domain/policy/exclusion.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { toDate } from '../../platform/domain/time.ts';
import { workloadId } from '../../platform/domain/workload.ts';
import type { Db, Transaction } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { optionalTime, whereSet, type Query } from '../sql.ts';

const IS_PENDING = 'consumed_at is null and superseded_at is null and expires_at > now()';
const STATE = `case when consumed_at is not null then 'consumed' when superseded_at is not null then 'superseded'
  when expires_at <= now() then 'expired' else 'pending' end as state`;

interface Row {
  id: string;
  workload_id: string;
  recommendation_id: string;
  approved_by: Actor;
  approved_at: Date;
  expires_at: Date;
  reason: string;
  state: Approval['state'];
  superseded_at: Date | null;
  lapse_reason: string | null;
  consumed_at: Date | null;
  consumed_event_id: string | null;
}

export type NewApproval = Pick<Approval, 'workloadId' | 'recommendationID' | 'approvedBy' | 'reason'> & {
  expiresAt: number;
};

/** An approval, with the workload that an audit entry names. */
export interface Lapsed {
  approval: Approval;
  cluster: string;
  team: string;
  name: string;
}

/** A pending approval whose recommendation is no longer the workload's latest. */
export interface Overtaken {
  /** The workload's. */
  id: string;
  modes: Modes;
  approved: WorkloadRecommendation | null;
  latest: WorkloadRecommendation | null;
}

function approvals(db: Db, scope: Scope): Query {
  return liveWorkloads(db, scope).join('approvals', 'workload_id', 'workloads.id').select('approvals.*');
}

export async function insertApproval(tx: Transaction, approval: NewApproval): Promise<Approval> {
  const [row] = (await tx('approvals')
    .insert({
      id: uuid(),
      workload_id: approval.workloadId,
      recommendation_id: approval.recommendationID,
      approved_by: JSON.stringify(approval.approvedBy),
      expires_at: toDate(approval.expiresAt),
      reason: approval.reason,
    })
    .returning(['*', tx.raw(STATE)])) as [Row];
  return toApproval(row);
}

export async function latestApproval(db: Db, scope: Scope, workloadId: string): Promise<Approval | undefined> {
  const row = await approvals(db, scope)
    .where({ workload_id: workloadId })
    .orderBy('position', 'desc')
    .first<Row | undefined>(db.raw(STATE));
  return row && toApproval(row);
}

/**
 * An agent plans under the policy as it is now. So an approval waits while that differs from the one that its values
 * came from, until a run has shown whether they still hold.
 */
export async function listPendingApprovals(
  db: Db,
  scope: Scope,
  clusters: readonly string[],
): Promise<{ cluster: string; approval: ConfigApproval }[]> {
  const rows = await whereSet(approvals(db, scope), { cluster: clusters })
    .whereRaw(`${IS_PENDING} and settings = sized_with -> 'settings'`)
    .orderBy('position')
    .select<(Row & WorkloadRef & { cluster: string })[]>('cluster', 'namespace', 'kind', 'name');
  return rows.map(({ cluster, namespace, kind, name, ...row }) => ({
    cluster,
    approval: {
      id: row.id,
      workload: { namespace, kind, name },
      recommendationID: row.recommendation_id,
      expiresAt: row.expires_at.toISOString(),
      approvedBy: row.approved_by.name,
      approvedAt: row.approved_at.toISOString(),
    },
  }));
}

/** Those of a whole cluster, or of one workload. */
export function supersedeApprovals(
  tx: Transaction,
  of: { cluster: string } | { workloadIds: string[] },
  reason: string,
): Promise<Lapsed[]> {
  const pending = tx('approvals').whereRaw(IS_PENDING);
  if ('cluster' in of) pending.whereIn('workload_id', tx('workloads').where(of).select('id'));
  else pending.whereRaw('workload_id = any(?::text[])', [of.workloadIds]);
  return lapse(tx, pending, { superseded_at: tx.fn.now(), lapse_reason: reason });
}

/** Each is returned once, however many replicas ask. */
export function claimExpiredApprovals(tx: Transaction): Promise<Lapsed[]> {
  const expired = tx('approvals')
    .where({ lapse_reason: null, consumed_at: null, superseded_at: null })
    .where('expires_at', '<=', tx.fn.now())
    // The audit entry locks the workload. One whose cluster is busy is left for the next time, and delays no other.
    .whereExists(tx('workloads').whereRaw('workloads.id = approvals.workload_id').forShare().skipLocked())
    .forUpdate()
    .skipLocked();
  return lapse(tx, tx('approvals').whereIn('id', expired.select('id')), { lapse_reason: LAPSES.expired });
}

async function lapse(tx: Transaction, chosen: Query, values: Record<string, unknown>): Promise<Lapsed[]> {
  const workload = `(select json_build_object('cluster', cluster, 'team', team, 'name', name)
    from workloads where workloads.id = workload_id) as workload`;
  const rows = await chosen
    .update(values)
    .returning<(Row & { workload: Omit<Lapsed, 'approval'> })[]>(['*', tx.raw(STATE), tx.raw(workload)]);
  return rows.map((row) => ({ ...row.workload, approval: toApproval(row) }));
}

/** Those of deleted workloads too. */
export function listOvertaken(tx: Transaction, cluster: string): Promise<Overtaken[]> {
  return tx('approvals')
    .join('workloads', 'workloads.id', 'workload_id')
    .where({ cluster })
    .whereRaw(`${IS_PENDING} and approvals.recommendation_id is distinct from workloads.recommendation_id`)
    .select<Overtaken[]>(
      tx.raw(`workloads.id, json_build_object('cpu', cpu_mode, 'memory', memory_mode) as modes,
        (select body from recommendations where id = approvals.recommendation_id) as approved,
        (select body from recommendations where id = workloads.recommendation_id) as latest`),
    );
}

/** The agent uses an approval only for the recommendation that it names, so it is made to name the latest. */
export async function carryApprovalsOver(tx: Transaction, workloadIds: string[]): Promise<void> {
  await tx('approvals')
    .whereRaw(`${IS_PENDING} and workload_id = any(?::text[])`, [workloadIds])
    .update({ recommendation_id: tx.raw('(select recommendation_id from workloads where id = workload_id)') });
}

/** Also one that has expired or was superseded since: an event can be late, and the change was made all the same. */
export async function consumeApprovals(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {
  const uses = events
    .filter(({ type, reason }) => type === 'applied' && reason === 'ApprovedOnce')
    .map(({ id, workload, details }) => ({
      event: id,
      workload: workloadId(cluster, workload),
      approval: details?.approvalId,
    }));
  if (uses.length === 0) return;
  await tx.raw(
    `update approvals set consumed_at = now(), consumed_event_id = used.event
     from json_to_recordset(?::json) as used (event uuid, workload text, approval text)
     where workload_id = used.workload and id::text = lower(used.approval) and consumed_at is null`,
    [JSON.stringify(uses)],
  );
}

function toApproval(row: Row): Approval {
  const hasLapsed = row.state === 'expired' || row.state === 'superseded';
  return {
    id: row.id,
    workloadId: row.workload_id,
    recommendationID: row.recommendation_id,
    approvedBy: row.approved_by,
    approvedAt: row.approved_at.toISOString(),
    expiresAt: row.expires_at.toISOString(),
    reason: row.reason,
    state: row.state,
    lapsedAt: hasLapsed ? (row.superseded_at ?? row.expires_at).toISOString() : undefined,
    lapseReason: hasLapsed ? (row.lapse_reason ?? (row.superseded_at ? undefined : LAPSES.expired)) : undefined,
    consumedAt: optionalTime(row.consumed_at),
    consumedEventId: row.consumed_event_id ?? undefined,
  };
}
