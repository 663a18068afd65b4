import type { Db } from '../../../db/database.ts';
import { listChannelIds } from '../../../db/notifications/channels.ts';
import { abandon } from '../../../db/notifications/outbox.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { DAY } from '../../../platform/domain/time.ts';

const HISTORY = 30 * DAY;
/** Bounds the queue of a channel that gets more than its rate. */
const LONGEST_WAIT = 3 * DAY;
const WAITED_TOO_LONG = 'It waited for three days. Narrow the rules of this channel, or raise --notify-rate.';

export async function pruneNotifications(db: Db, stopping: AbortSignal): Promise<void> {
  for (const id of await listChannelIds(db)) {
    await db.transaction((tx) => abandon(tx, id, WAITED_TOO_LONG, LONGEST_WAIT));
  }
  await deleteExpired(db, { table: 'notification_deliveries', column: 'created_at', keepFor: HISTORY }, stopping);
  await deleteExpired(db, { table: 'notification_repeats', column: 'quiet_until', keepFor: 0 }, stopping);
}
