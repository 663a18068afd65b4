// Replicas vouch for the exporters whose streams they hold. That changes every few seconds, so it is no part of a lab.
import { toSeconds } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';

export interface OrphanedStream {
  namespace: string;
  name: string;
  stream: string;
}

/** A row that a change has locked is left for the next time, so that the two cannot deadlock. */
export async function markSeen(db: Db, by: 'uid' | 'stream', values: readonly string[]): Promise<void> {
  if (values.length === 0) return;
  const rows = db('lease_exporters').whereIn(by, values).select('uid').forUpdate().skipLocked();
  await db('lease_exporters')
    .whereIn('uid', rows)
    .update({ last_seen: db.raw('clock_timestamp()') });
}

/** Streams that nobody has vouched for in `seconds` of the hub's uptime: their replica has died. */
export function listOrphanedStreams(db: Db, seconds: number): Promise<OrphanedStream[]> {
  return db('lease_exporters')
    .whereNotNull('stream')
    .whereRaw(`greatest(last_seen, presence_at, ${UP_SINCE}) < ?`, [fromNow(db, -seconds)])
    .select<OrphanedStream[]>('namespace', 'name', 'stream');
}

/** By the name of the exporter. */
export async function readLastSeen(db: Db, namespace: string, names?: readonly string[]): Promise<Map<string, number>> {
  const query = db('lease_exporters').where({ namespace }).whereNotNull('last_seen');
  if (names) query.whereIn('name', names);
  const rows = await query.select<{ name: string; last_seen: Date }[]>('name', 'last_seen');
  return new Map(rows.map(({ name, last_seen }) => [name, toSeconds(last_seen)]));
}

/** Seconds. Beats tell the hub's own downtime from time in which exporters and clients could have reached it. */
export const BEAT_EVERY = 2;
const LONGEST_GAP = 10;

const WAS_DOWN = `beat_at < clock_timestamp() - interval '${LONGEST_GAP} seconds'`;

/** SQL for the time since which the hub has been up, right even before the first beat after an outage. */
export const UP_SINCE = `(select case when ${WAS_DOWN} then clock_timestamp() else up_since end from lease_clock)`;

/** A replica's first beat counts as the end of an outage, since those who were connected to it have yet to return. */
export async function beat(db: Db, { isFirst }: { isFirst: boolean }): Promise<void> {
  const upSince = isFirst ? 'clock_timestamp()' : UP_SINCE;
  await db('lease_clock').update({ beat_at: db.raw('clock_timestamp()'), up_since: db.raw(upSince) });
}
