// Replicas vouch for the exporters whose streams they hold. That changes every few seconds, so it is no part of a lab.
import { toSeconds } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';
import { UP_SINCE } from './clock.ts';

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
