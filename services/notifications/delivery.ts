// The way out of the outbox. A message arrives at least once: an attempt whose end was not recorded is made again.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { databaseTime } from '../../db/database.ts';
import {
  abandon,
  claimNext,
  listChannelsWithWork,
  recordAttempt,
  releaseClaim,
  type Claim,
} from '../../db/notifications/outbox.ts';
import { judge, RATE_PER_MINUTE, type Attempt } from '../../domain/notifications/pacing.ts';
import type { Hub } from '../hub.ts';
import { CHANNEL_DISABLED } from './channel-edits.ts';
import { sendTo } from './receivers.ts';

const POLL_EVERY = 1;

export const pollIntervalOf = (hub: Hub): number => hub.options.notifications?.pollEvery ?? POLL_EVERY;
export const rateLimitOf = (hub: Hub): number => hub.options.notifications?.rateLimit ?? RATE_PER_MINUTE;

/** Sends until nothing is due. Each channel has its own worker, and new ones start while a slow one is still waiting. */
export async function deliverDue(hub: Hub, stopping: AbortSignal): Promise<void> {
  const workers = new Map<string, Promise<void>>();
  // Each worker listens to it, and Node takes more than ten for a leak.
  setMaxListeners(0, stopping);
  try {
    while (!stopping.aborted) {
      for (const channelId of await listChannelsWithWork(hub.db)) {
        if (workers.has(channelId)) continue;
        const worker = drain(hub, channelId, stopping)
          .catch((err: unknown) => {
            if (!stopping.aborted) hub.log.error({ err, channelId }, 'could not work on the queue of a channel');
          })
          .finally(() => workers.delete(channelId));
        workers.set(channelId, worker);
      }
      if (workers.size === 0) return;
      await sleep(pollIntervalOf(hub) * 1000, undefined, { signal: stopping });
    }
  } finally {
    await Promise.all(workers.values());
  }
}

async function drain(hub: Hub, channelId: string, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const claim = await hub.db.transaction((tx) => claimNext(tx, channelId, rateLimitOf(hub)));
    if (!claim) return;
    try {
      await deliver(hub, claim, stopping);
    } catch (error) {
      await releaseClaim(hub.db, claim);
      throw error;
    }
  }
}

async function deliver(hub: Hub, claim: Claim, stopping: AbortSignal): Promise<void> {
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

async function record(hub: Hub, claim: Claim, attempt: Attempt): Promise<void> {
  const { channel, position, attempts } = claim;
  const verdict = await hub.db.transaction(async (tx) => {
    if (!(await releaseClaim(tx, claim))) return undefined;
    const judged = judge(attempt, claim, await databaseTime(tx), hub.options.notifications?.firstRetry);
    await recordAttempt(tx, { channelId: channel.id, position }, attempt, judged);
    return judged;
  });
  if (verdict?.status === 'failed') {
    hub.log.warn({ channel: channel.name, attempts, error: attempt.error }, 'gave up on a notification');
  }
}
