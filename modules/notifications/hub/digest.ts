import { v7 as uuid } from 'uuid';
import { databaseTime, inSnapshot, type Db, type Transaction } from '../../../db/database.ts';
import { listChannelIds } from '../../../db/notifications/channels.ts';
import * as store from '../../../db/notifications/digest.ts';
import { enqueue } from '../../../db/notifications/outbox.ts';
import type { NotificationDigest, NotificationDigestInput } from '../../../generated/models.ts';
import { EVERYTHING, type Caller, type Scope } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { formatTime, parseTime } from '../../../platform/domain/time.ts';
import { listClusterInfos } from '../../fleet/hub/clusters/representation.ts';
import { audited } from '../../identity/hub/audited.ts';
import { clustersNeedingAttention, LATE_BY_AT_MOST, weekAt, weekUntil, type Period } from '../domain/digest.ts';
import type { Digest, Message } from '../domain/message.ts';
import { resolveDigest, type DigestSettings } from '../domain/validate.ts';
import { changeOf } from './channel-edits.ts';
import type { NotificationsHub } from './context.ts';

export function updateDigest(
  hub: NotificationsHub,
  caller: Caller,
  ifMatch: string | undefined,
  input: NotificationDigestInput,
): Promise<NotificationDigest> {
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const before = await store.lockNotificationSettings(tx);
    const settings = resolveDigest(input, await listChannelIds(tx));
    const next = nextSendOf(before, settings, await databaseTime(tx));
    const after = await store.updateDigest(tx, { actor: caller.actor, ifMatch }, settings, next);
    const digest = { id: 'digest', name: 'digest', version: after.version };
    return { result: after, changes: [changeOf('NotificationDigestUpdated', digest, { before, after })] };
  });
}

/** A change that leaves the schedule alone must not drop a digest that is due. */
function nextSendOf(before: NotificationDigest, after: DigestSettings, now: number): number | undefined {
  if (!after.enabled) return undefined;
  const isSame = before.weekday === after.weekday && before.time === after.time && before.timezone === after.timezone;
  return isSame && before.nextSendAt ? parseTime(before.nextSendAt) : weekAt(after, now).next;
}

export async function sendDigestNow(hub: NotificationsHub, { scope }: Caller): Promise<number> {
  const week = weekUntil(Math.ceil(await databaseTime(hub.db)));
  const content = await inSnapshot(hub.db, (snapshot) => composeDigest(hub, snapshot, scope, week));
  const queued = await hub.db.transaction(async (tx) => queue(tx, await store.readDigest(tx), content));
  if (queued > 0) return queued;
  const message = 'The digest has no enabled channel. Give it one with PUT /v1/admin/notifications/digest.';
  throw new Problem(409, 'no_channels', message);
}

/** Queuing it and moving the schedule on are one transaction, so it goes out once however many replicas try. */
export async function sendDigestIfDue(hub: NotificationsHub): Promise<void> {
  const seen = await store.readDigest(hub.db);
  const now = await databaseTime(hub.db);
  if (!seen.nextSendAt || parseTime(seen.nextSendAt) > now) return;
  const week = weekAt(seen, now);
  const isTooLate = now - week.to > LATE_BY_AT_MOST;
  const content = isTooLate
    ? undefined
    : await inSnapshot(hub.db, (snapshot) => composeDigest(hub, snapshot, EVERYTHING, week));
  await hub.db.transaction(async (tx) => {
    const settings = await store.lockNotificationSettings(tx);
    if (settings.version !== seen.version || settings.nextSendAt !== seen.nextSendAt) return;
    const queued = content ? await queue(tx, settings, content) : 0;
    await store.advanceDigest(tx, { next: week.next, sent: queued > 0 ? week.to : undefined });
    if (queued > 0) return;
    const why = isTooLate ? 'it is over 12 hours late' : 'none of its channels is enabled';
    hub.log.warn({ scheduledAt: formatTime(week.to) }, `skipped the weekly digest, since ${why}`);
  });
}

async function queue(tx: Transaction, { channelIds }: NotificationDigest, digest: Digest): Promise<number> {
  const enabled = await listChannelIds(tx, { enabled: true });
  const message: Message = { id: uuid(), time: digest.periodEnd, kind: 'digest', digest };
  const outgoing = channelIds.filter((id) => enabled.includes(id)).map((channelId) => ({ channelId, message }));
  return (await enqueue(tx, outgoing)).length;
}

export async function composeDigest(
  { extensions, fleet }: NotificationsHub,
  db: Db,
  scope: Scope,
  week: Period,
): Promise<Digest> {
  return {
    periodStart: formatTime(week.from),
    periodEnd: formatTime(week.to),
    ...(await extensions.one('digestOfAdvice')(db, scope, week)),
    realizedSavings: await extensions.one('digestOfSavings')(db, scope, week),
    attention: clustersNeedingAttention(await listClusterInfos(fleet, db, scope)),
  };
}
