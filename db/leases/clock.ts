// Tells the hub's own downtime from time in which exporters and clients could have reached it.
import type { Db } from '../database.ts';

/** Seconds. */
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
