// What each list of releases held when it was last read. `source` stands for the list's URL.
import type { Release } from '../../modules/fleet/domain/maintenance/releases.ts';
import { MINUTE } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow, written } from '../sql.ts';

/** Seconds. */
const LEAST_GAP = 30;
/** For a check whose replica dies. */
const UNFINISHED_RETRY = MINUTE;

export interface UpdateCheckRow {
  checked_at: Date | null;
  last_success_at: Date | null;
  error: string | null;
  etag: string | null;
  releases: Release[];
}

export function findUpdateCheck(db: Db, source: string): Promise<UpdateCheckRow | undefined> {
  return db('update_checks').where({ source }).first<UpdateCheckRow | undefined>();
}

/** Undefined when it is not this caller's turn: another check has just begun, or a scheduled one is not due. */
export function claimUpdateCheck(db: Db, source: string, isManual: boolean): Promise<UpdateCheckRow | undefined> {
  const started = { started_at: db.fn.now(), next_check_at: fromNow(db, UNFINISHED_RETRY) };
  const claim = db('update_checks')
    .insert({ source, ...started })
    .onConflict('source')
    .merge(started)
    .where('update_checks.started_at', '<=', fromNow(db, -LEAST_GAP));
  return written(isManual ? claim : claim.whereRaw('update_checks.next_check_at <= now()'));
}

/** What the result leaves out stays as it is. */
export async function recordUpdateCheck(
  db: Db,
  source: string,
  { error, etag, releases }: { error?: string; etag?: string; releases?: Release[] },
  nextIn: number,
): Promise<void> {
  await db('update_checks')
    .where({ source })
    .update({
      checked_at: db.fn.now(),
      next_check_at: fromNow(db, nextIn),
      error: error ?? null,
      last_success_at: error === undefined ? db.fn.now() : undefined,
      etag: releases && (etag ?? null),
      releases: releases && JSON.stringify(releases),
    });
}
