// The way out of the outbox. A message arrives at least once: an attempt whose end was not recorded is made again.
import { setMaxListeners } from 'node:events';
import { databaseTime, type Db } from '../../../db/database.ts';
import { listChannelIds } from '../../../db/notifications/channels.ts';
import {
  abandon,
  CLAIM_FOR,
  claimNext,
  listChannelsWithWork,
  recordAttempt,
  releaseClaim,
  type Claim,
} from '../../../db/notifications/outbox.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { monotonicNow } from '../../../platform/adapters/waiting.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { workInLanes, type Lanes } from '../../../platform/hub/lanes.ts';
import { judge, RATE_PER_MINUTE, SEND_TIMEOUT, type Attempt } from '../domain/pacing.ts';
import { CHANNEL_DISABLED } from './channel-edits.ts';
import type { NotificationsHub } from './context.ts';
import { sendTo } from './receivers.ts';

const POLL_EVERY = 1;

export const pollIntervalOf = (hub: NotificationsHub): number => hub.options.pollEvery ?? POLL_EVERY;
export const rateLimitOf = (hub: NotificationsHub): number => hub.options.rateLimit ?? RATE_PER_MINUTE;

/** Sends until nothing is due. Each channel has its own worker, and new ones start while a slow one is still waiting. */
export function deliverDue(hub: NotificationsHub, stopping: AbortSignal): Promise<void> {
  // Each worker listens to it, and Node takes more than ten for a leak.
  setMaxListeners(0, stopping);
  const startDue = async (lanes: Lanes): Promise<void> => {
    for (const id of await listChannelsWithWork(hub.db)) lanes.start(id, () => drain(hub, id, stopping));
  };
  const onError = (err: unknown, channelId: string): void => {
    if (!stopping.aborted) hub.log.error({ err, channelId }, 'could not work on the queue of a channel');
  };
  return workInLanes({ startDue, againAfter: pollIntervalOf(hub), onError }, stopping);
}

async function drain(hub: NotificationsHub, channelId: string, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const began = monotonicNow();
    const claim = await hub.db.transaction((tx) => claimNext(tx, channelId, rateLimitOf(hub)));
    if (!claim) return;
    try {
      // After a freeze, another replica may have sent the message, or the channel may be gone.
      if (monotonicNow() - began > CLAIM_FOR - SEND_TIMEOUT) await releaseClaim(hub.db, claim);
      else await deliver(hub, claim, stopping);
    } catch (error) {
      await releaseClaim(hub.db, claim);
      throw error;
    }
  }
}

async function deliver(hub: NotificationsHub, claim: Claim, stopping: AbortSignal): Promise<void> {
  const { channel, message, now } = claim;
  if (channel.enabled) {
    await record(hub, claim, await sendTo(hub, channel, message, { now, signal: stopping }));
    return;
  }
  // Queued by a transaction that overlapped with the one that disabled the channel.
  await hub.db.transaction(async (tx) => {
    if (await releaseClaim(tx, claim)) await abandon(tx, channel.id, CHANNEL_DISABLED);
  });
}

async function record(hub: NotificationsHub, claim: Claim, attempt: Attempt): Promise<void> {
  const { channel, position, attempts } = claim;
  const verdict = await hub.db.transaction(async (tx) => {
    if (!(await releaseClaim(tx, claim))) return undefined;
    const judged = judge(attempt, claim, await databaseTime(tx), hub.options.firstRetry);
    await recordAttempt(tx, { channelId: channel.id, position }, attempt, judged);
    return judged;
  });
  if (verdict?.status === 'failed') {
    hub.log.warn({ channel: channel.name, attempts, error: attempt.error }, 'gave up on a notification');
  }
}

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
