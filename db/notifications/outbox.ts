// Messages on their way. Whoever changes one locks its channel first, and a channel has one attempt under way at a time.
import { createHash } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import type { NotificationLastDelivery } from '../../generated/models.ts';
import { summaryOf } from '../../modules/notifications/domain/card.ts';
import type { Message } from '../../modules/notifications/domain/message.ts';
import { SEND_TIMEOUT, takeTurn, type Attempt, type Verdict } from '../../modules/notifications/domain/pacing.ts';
import { toDate, toSeconds } from '../../platform/domain/time.ts';
import { databaseTime, type Db, type Transaction } from '../database.ts';
import { fromNow, written, type Query } from '../sql.ts';
import type { ChannelRow } from './channels.ts';

/** Seconds. An attempt whose replica has died is made again after this long. */
export const CLAIM_FOR = 2 * SEND_TIMEOUT;

export interface Outgoing {
  channelId: string;
  message: Message;
  repeat?: { key: string; quietFor: number };
}

export interface Claim {
  id: string;
  channel: Omit<ChannelRow, 'pending'>;
  position: string;
  message: Message;
  attempts: number;
  firstAttemptAt: number;
  now: number;
}

const INSERT = `
  insert into notification_deliveries (channel_id, kind, event_type, summary, message)
  select "channelId", message ->> 'kind', message #>> '{event,type}', summary, message
  from json_to_recordset(?::json) as queued (nth integer, "channelId" uuid, summary text, message json)
  order by nth
  returning position`;

const START_QUIET = `
  insert into notification_repeats (channel_id, key, quiet_until)
  select "channelId", key, now() + make_interval(secs => "quietFor")
  from json_to_recordset(?::json) as seen ("channelId" uuid, key text, "quietFor" integer)
  on conflict (channel_id, key) do update set quiet_until = excluded.quiet_until
    where notification_repeats.quiet_until <= now()
  returning key`;

/** Returns the positions of what was queued. */
export async function enqueue(tx: Transaction, outgoing: readonly Outgoing[]): Promise<string[]> {
  const queued = (await withoutRepeats(tx, outgoing)).map(({ channelId, message }, nth) => ({
    nth,
    channelId,
    summary: summaryOf(message),
    message,
  }));
  if (queued.length === 0) return [];
  const { rows } = await tx.raw<{ rows: { position: string }[] }>(INSERT, [JSON.stringify(queued)]);
  return rows.map(({ position }) => position);
}

async function withoutRepeats(tx: Transaction, outgoing: readonly Outgoing[]): Promise<readonly Outgoing[]> {
  const firsts = new Map<string, Outgoing>();
  for (const one of outgoing) {
    if (!one.repeat) continue;
    // Hashed, since an index entry has a size limit and an agent's reason has none.
    const key = createHash('sha256').update(one.channelId).update(one.repeat.key).digest('base64url');
    if (!firsts.has(key)) firsts.set(key, one);
  }
  if (firsts.size === 0) return outgoing;
  const seen = [...firsts].map(([key, { channelId, repeat }]) => ({ key, channelId, quietFor: repeat?.quietFor }));
  const { rows } = await tx.raw<{ rows: { key: string }[] }>(START_QUIET, [JSON.stringify(seen)]);
  const news = new Set(rows.map(({ key }) => firsts.get(key)));
  return outgoing.filter((one) => !one.repeat || news.has(one));
}

function freeChannels(db: Db): Query {
  return db('notification_channels').whereRaw(`coalesce(greatest(claimed_until, ready_at), now()) <= now()`);
}

function pending(db: Db): Query {
  return db('notification_deliveries').where({ status: 'pending' });
}

export async function listChannelsWithWork(db: Db): Promise<string[]> {
  const due = pending(db).whereRaw('channel_id = notification_channels.id and next_attempt_at <= now()');
  return (await freeChannels(db).whereExists(due).pluck('id')) as string[];
}

/** Takes the channel's next message. The attempt counts from here, whether or not its end is ever recorded. */
export async function claimNext(tx: Transaction, channelId: string, rate: number): Promise<Claim | undefined> {
  const channel = await freeChannels(tx)
    .where({ id: channelId })
    .forNoKeyUpdate()
    .skipLocked()
    .first<Claim['channel'] | undefined>();
  if (!channel) return undefined;
  const next = pending(tx)
    .where({ channel_id: channelId })
    .whereRaw('next_attempt_at <= now()')
    .orderBy(['next_attempt_at', 'position'])
    .limit(1)
    .select('position');
  const row = await written<
    (Pick<Claim, 'position' | 'message' | 'attempts'> & { first_attempt_at: Date }) | undefined
  >(tx('notification_deliveries').where('position', next).update(attemptStarted(tx)));
  if (!row) return undefined;

  const id = uuid();
  const now = await databaseTime(tx);
  const { recent, readyAt } = takeTurn(channel.recent_attempts, now, rate);
  await tx('notification_channels')
    .where({ id: channelId })
    .update({
      claim_id: id,
      claimed_until: fromNow(tx, CLAIM_FOR),
      recent_attempts: JSON.stringify(recent),
      ready_at: toDate(readyAt),
    });
  const { position, message, attempts } = row;
  return { id, channel, position, message, attempts, firstAttemptAt: toSeconds(row.first_attempt_at), now };
}

function attemptStarted(tx: Transaction): object {
  return {
    attempts: tx.raw('attempts + 1'),
    first_attempt_at: tx.raw('coalesce(first_attempt_at, now())'),
    last_attempt_at: tx.fn.now(),
  };
}

/** False when the claim ran out and another replica has taken the channel over. */
export async function releaseClaim(db: Db, { id, channel }: Claim): Promise<boolean> {
  const held = db('notification_channels').where({ id: channel.id, claim_id: id });
  return (await held.update({ claim_id: null, claimed_until: null })) > 0;
}

/** The channel must be locked. */
export async function recordAttempt(
  tx: Transaction,
  { channelId, position }: { channelId: string; position: string },
  { httpStatus, error }: Attempt,
  { status, retryAt, restUntil }: Verdict,
): Promise<void> {
  const now = toDate(await databaseTime(tx));
  const sentAt = status === 'sent' ? now : undefined;
  // None, if the channel was disabled during the attempt. The message has been counted as failed then.
  const changed = await pending(tx)
    .where({ position })
    .update({
      status: status === 'retrying' ? 'pending' : status,
      next_attempt_at: retryAt === undefined ? null : toDate(retryAt),
      last_error: error ?? null,
      http_status: httpStatus ?? null,
      sent_at: sentAt,
    });
  const lastDelivery: NotificationLastDelivery = { status, at: now.toISOString(), error };
  await tx('notification_channels')
    .where({ id: channelId })
    .update({
      last_delivery: JSON.stringify(lastDelivery),
      last_success_at: sentAt,
      ready_at: restUntil && tx.raw('greatest(ready_at, ?)', [toDate(restUntil)]),
      sent_total: tx.raw('sent_total + ?', [status === 'sent' ? changed : 0]),
      failed_total: tx.raw('failed_total + ?', [status === 'failed' ? changed : 0]),
    });
}

/** Enters a message that was sent past the queue, and tried once, into the history. */
export async function recordDirectSend(tx: Transaction, outgoing: Outgoing, attempt: Attempt): Promise<void> {
  const { channelId } = outgoing;
  await lockChannel(tx, channelId);
  for (const position of await enqueue(tx, [outgoing])) {
    await tx('notification_deliveries').where({ position }).update(attemptStarted(tx));
    await recordAttempt(tx, { channelId, position }, attempt, {
      status: attempt.result === 'sent' ? 'sent' : 'failed',
    });
  }
}

/** Fails what is queued for a channel, or only what has been for `olderThan` seconds. */
export async function abandon(tx: Transaction, channelId: string, why: string, olderThan?: number): Promise<void> {
  await lockChannel(tx, channelId);
  const queued = pending(tx).where({ channel_id: channelId });
  if (olderThan !== undefined) queued.where('created_at', '<', fromNow(tx, -olderThan));
  const count = await queued.update({ status: 'failed', next_attempt_at: null, last_error: why });
  if (count > 0) await tx('notification_channels').where({ id: channelId }).increment('failed_total', count);
}

async function lockChannel(tx: Transaction, id: string): Promise<void> {
  await tx('notification_channels').where({ id }).forNoKeyUpdate().select('id');
}
