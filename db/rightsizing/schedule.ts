// The queue of recommender runs. A replica claims a cluster and keeps renewing the claim; when it dies the
// claim lapses and another takes over. Every later write names the claim, so a replica that lost it changes nothing.
import { v7 as uuid } from 'uuid';
import type { RecomputeAccepted } from '../../generated/models.ts';
import { parseRecommenderSettings } from '../../modules/rightsizing/domain/settings.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { findSettings } from '../fleet/settings.ts';
import { fromNow, scoped, whereSet, written, type Query } from '../sql.ts';

const ALL_CLUSTERS = '*';
const UNCLAIMED = { claim_id: null, claimed_at: null, claimed_until: null };

export interface Claim {
  id: string;
  cluster: string;
}

function schedule(db: Db, scope: Scope): Query {
  return scoped(db, 'recommender_schedule', scope, { cluster: 'cluster' });
}

function claimed(db: Db, { id, cluster }: Claim): Query {
  return db('recommender_schedule').where({ cluster, claim_id: id });
}

/** Due at once. A run under way is disowned, since it reads from where the cluster's metrics used to be. */
export async function startSchedule(tx: Transaction, cluster: string): Promise<void> {
  const fresh = { cluster, due_at: tx.fn.now(), failures_in_a_row: 0, drop_seen_at: null, ...UNCLAIMED };
  await tx('recommender_schedule').insert(fresh).onConflict('cluster').merge();
}

export async function endSchedule(tx: Transaction, cluster: string): Promise<void> {
  await tx('recommender_schedule').where({ cluster }).delete();
  await tx('recompute_requests').where({ target: cluster }).delete();
}

export async function makeDue(db: Db, scope: Scope, cluster?: string): Promise<void> {
  // Locked in one order, so that two of these cannot deadlock.
  const due = whereSet(schedule(db, scope), { cluster }).orderBy('cluster').forUpdate().select('cluster');
  await db('recommender_schedule')
    .whereIn('cluster', due)
    .update({ due_at: db.raw('least(due_at, now())') });
}

/**
 * Queues a run when the policies or the agent give other inputs than a recommendation was made with. This cannot loop: a
 * run that succeeds makes the two equal, one under way asks again when it ends, and one that failed keeps to its own
 * retries.
 */
export async function rerunIfInputsChanged(tx: Transaction, cluster: string): Promise<boolean> {
  const outdated = tx('workloads')
    .where({ cluster })
    .whereNotNull('recommendation_id')
    .whereRaw(`(settings <> sized_with -> 'settings' or sizing_inputs <> sized_with -> 'facts')`);
  const queued = await tx('recommender_schedule')
    .where({ cluster, claim_id: null, failures_in_a_row: 0 })
    .where('due_at', '>', tx.fn.now())
    .whereExists(outdated)
    .update({ due_at: tx.fn.now() });
  return queued > 0;
}

export async function requestRun(
  tx: Transaction,
  scope: Scope,
  cluster: string | undefined,
): Promise<RecomputeAccepted> {
  await makeDue(tx, scope, cluster);
  const id = uuid();
  const request = await written<{ id: string; requested_at: Date }>(
    tx('recompute_requests')
      .insert({ target: cluster ?? ALL_CLUSTERS, id })
      .onConflict('target')
      .merge(['target']),
  );
  return { runId: request.id, cluster, requestedAt: request.requested_at.toISOString(), coalesced: request.id !== id };
}

/**
 * Takes the cluster that has waited longest. A request that arrives from now on makes it due again. `interval` holds
 * until settings are saved.
 */
export function claimDueRun(
  db: Db,
  { interval, claimFor, exceptDatasources = [] }: { interval: number; claimFor: number; exceptDatasources?: string[] },
): Promise<(Claim & { datasource: string }) | undefined> {
  const datasource = `(select metrics ->> 'datasourceId' from clusters where name = cluster and deleted_at is null)`;
  return db.transaction(async (tx) => {
    const due = await tx('recommender_schedule')
      .whereRaw('case when claim_id is null then due_at else claimed_until end <= now()')
      .whereRaw(`${datasource} <> all(?::text[])`, [exceptDatasources])
      .orderBy(['due_at', 'cluster'])
      .forUpdate()
      .skipLocked()
      .first<{ cluster: string; datasource: string } | undefined>('cluster', tx.raw(`${datasource} as datasource`));
    if (!due) return undefined;
    const claim = { id: uuid(), ...due };
    // Read under the lock, so that an interval that is being saved is either seen here or makes the cluster due again.
    const saved = await findSettings(tx, 'recommender');
    await tx('recommender_schedule')
      .where({ cluster: due.cluster })
      .update({
        claim_id: claim.id,
        claimed_at: tx.fn.now(),
        claimed_until: fromNow(tx, claimFor),
        due_at: fromNow(tx, saved ? parseRecommenderSettings(saved.value).interval : interval),
      });
    await tx('recompute_requests').whereIn('target', [claim.cluster, ALL_CLUSTERS]).delete();
    return claim;
  });
}

/** False when the claim is no longer this replica's. */
export async function renewClaim(db: Db, claim: Claim, claimFor: number): Promise<boolean> {
  return (await claimed(db, claim).update({ claimed_until: fromNow(db, claimFor) })) > 0;
}

/** Hands back one run or, when no other replica can exist, every run that an earlier process left. */
export async function releaseClaims(db: Db, claim?: Claim): Promise<void> {
  const claims = claim ? claimed(db, claim) : db('recommender_schedule').whereNotNull('claim_id');
  await claims.update({ ...UNCLAIMED, due_at: db.fn.now() });
}

/** Locks the claim until the transaction ends, and says for how long a drop in workloads has been seen. */
export function holdClaim(tx: Transaction, claim: Claim): Promise<{ dropLasted: number } | undefined> {
  return claimed(tx, claim)
    .forUpdate()
    .first<{ dropLasted: number } | undefined>(
      tx.raw('coalesce(extract(epoch from now() - drop_seen_at), 0)::float8 as "dropLasted"'),
    );
}

export async function finishRun(tx: Transaction, claim: Claim, warnings: string[]): Promise<void> {
  await claimed(tx, claim).update({
    ...UNCLAIMED,
    last_finished_at: tx.raw('clock_timestamp()'),
    last_error: null,
    failures_in_a_row: 0,
    last_warnings: JSON.stringify(warnings),
    last_success_id: claim.id,
    // Callers wait for this to pass the time of their request. A run that began before that does not answer it.
    last_success_at: tx.raw('case when due_at <= clock_timestamp() then claimed_at else clock_timestamp() end'),
    drop_seen_at: null,
  });
}

/** Tried again after a minute, then ever less often, so that a store that is struggling is not kept down. */
export async function failRun(db: Db, claim: Claim, error: string, { isDrop = false } = {}): Promise<void> {
  await claimed(db, claim).update({
    ...UNCLAIMED,
    due_at: db.raw(`least(due_at, now() + interval '1 minute' * 2 ^ least(failures_in_a_row, 6))`),
    last_finished_at: db.fn.now(),
    last_error: error,
    failures_in_a_row: db.raw('failures_in_a_row + 1'),
    last_warnings: '[]',
    drop_seen_at: isDrop ? db.raw('coalesce(drop_seen_at, now())') : undefined,
  });
}

/** For when a mode has turned off or on, which changes how the cluster's recommendations read. */
export async function noteModesRevised(tx: Transaction, cluster: string): Promise<void> {
  await tx('recommender_schedule').where({ cluster }).increment('modes_revision');
}

/** Differs whenever the cluster's recommendations may. */
export function adviceRevision(db: Db, scope: Scope, cluster: string): Promise<unknown> {
  return schedule(db, scope).where({ cluster }).first<unknown>('last_success_id', 'modes_revision');
}

export async function hasUnfinishedRuns(db: Db, scope: Scope): Promise<boolean> {
  return (
    (await schedule(db, scope).whereRaw('(claim_id is not null or due_at <= now())').first<unknown>('cluster')) !==
    undefined
  );
}
