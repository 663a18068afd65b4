// The schedule that all replicas share. A job runs where it was claimed, and a claim that is not renewed runs out.
import { v7 as uuid } from 'uuid';
import type { Db } from './database.ts';
import { fromNow } from './sql.ts';

export interface JobClaim {
  name: string;
  id: string;
}

/** A new job is due at once. One that is known keeps its time, so that restarts do not run it more often. */
export async function registerJobs(db: Db, names: readonly string[]): Promise<void> {
  if (names.length > 0)
    await db('jobs')
      .insert(names.toSorted().map((name) => ({ name })))
      .onConflict('name')
      .ignore();
}

export async function listDueJobs(db: Db): Promise<string[]> {
  return db('jobs').whereRaw(IS_DUE).pluck<string[]>('name');
}

/** A claim that has run out is due whatever the schedule says, since its work was not finished. */
const IS_DUE = `(claimed_until is null and (due_at <= now() or name in (select name from job_requests))
  or claimed_until < now())`;

/** The next time is set now, so that a request for a run that comes during this one is not lost. */
export async function claimJob(
  db: Db,
  name: string,
  { every, claimFor }: { every: number; claimFor: number },
): Promise<JobClaim | undefined> {
  const id = uuid();
  const claimed = await db('jobs')
    .where({ name })
    .whereRaw(IS_DUE)
    .update({ claim_id: id, claimed_until: fromNow(db, claimFor), due_at: fromNow(db, every) });
  if (claimed === 0) return undefined;
  await db('job_requests').where({ name }).delete();
  return { name, id };
}

export async function renewJobClaim(db: Db, { name, id }: JobClaim, claimFor: number): Promise<boolean> {
  return (
    (await db('jobs')
      .where({ name, claim_id: id })
      .update({ claimed_until: fromNow(db, claimFor) })) > 0
  );
}

/** `dueIn` can only bring the next run forward. */
export async function endJobClaim(db: Db, { name, id }: JobClaim, dueIn?: number): Promise<void> {
  const due_at = dueIn === undefined ? undefined : db.raw('least(due_at, ?)', [fromNow(db, dueIn)]);
  await db('jobs').where({ name, claim_id: id }).update({ claim_id: null, claimed_until: null, due_at });
}

/**
 * Inside the transaction that gives the job work, so that the two commit together. It adds a row and locks none,
 * since the transactions of all clusters come through here.
 */
export async function makeJobDue(db: Db, name: string): Promise<void> {
  await db('job_requests').insert({ name });
}

/** For the embedded database, where any claim is that of a process that has ended. */
export async function expireJobClaims(db: Db): Promise<void> {
  await db('jobs')
    .whereNotNull('claimed_until')
    .update({ claimed_until: fromNow(db, -1) });
}
