// The queue of the hub's own checks, and their latest results.
import type { ReadinessCheck } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { Db, Transaction } from '../../database.ts';
import { makeJobDue } from '../../jobs.ts';
import { fromNow, scoped, whereSet, type Query } from '../../sql.ts';

export const CHECKS_JOB = 'readiness-checks';

/** A cluster whose checks are due, and the request that they will answer. */
export interface DueChecks {
  cluster: string;
  check_request: number;
}

export function readinessRows(db: Db, scope: Scope): Query {
  return scoped(db, 'readiness', scope, { cluster: 'cluster' });
}

/** For a new cluster or a new binding: earlier results say nothing about it. */
export async function startChecks(tx: Transaction, cluster: string): Promise<void> {
  await tx('readiness')
    .insert({ cluster })
    .onConflict('cluster')
    .merge({ hub_checks: '[]', ...anotherRequest(tx) });
  await makeJobDue(tx, CHECKS_JOB);
}

export async function endChecks(tx: Transaction, cluster: string): Promise<void> {
  await tx('readiness').where({ cluster }).delete();
}

/** The earlier results stand until the new ones are in. */
export async function requestChecks(db: Db, scope: Scope, cluster?: string): Promise<void> {
  // Locked in one order, so that two of these cannot deadlock.
  const rows = whereSet(readinessRows(db, scope), { cluster }).orderBy('cluster').forUpdate().select('cluster');
  await db('readiness').whereIn('cluster', rows).update(anotherRequest(db));
  await makeJobDue(db, CHECKS_JOB);
}

/** Like `requestChecks`, and shown as pending until it is answered. */
export async function requestHubRecheck(tx: Transaction, cluster: string, at: Date): Promise<void> {
  await tx('readiness')
    .where({ cluster })
    .update({ recheck_requested_at: at, ...anotherRequest(tx) });
  await makeJobDue(tx, CHECKS_JOB);
}

/** The longest waiting first. */
export function listDueChecks(db: Db): Promise<DueChecks[]> {
  return db('readiness')
    .where('checks_due_at', '<=', db.fn.now())
    .orderBy(['checks_due_at', 'cluster'])
    .select<DueChecks[]>('cluster', 'check_request');
}

/** Stores nothing if the checks were asked for again meanwhile, as they may have seen what has since changed. */
export async function storeChecks(
  tx: Transaction,
  due: DueChecks,
  checks: ReadinessCheck[],
  dueIn: number,
): Promise<boolean> {
  const stored = await tx('readiness')
    .where(due)
    .update({ hub_checks: JSON.stringify(checks), checks_due_at: fromNow(tx, dueIn), recheck_requested_at: null });
  return stored > 0;
}

function anotherRequest(db: Db): Record<string, unknown> {
  return { checks_due_at: db.fn.now(), check_request: db.raw('readiness.check_request + 1') };
}
