import type { Actor, NotificationDigest } from '../../generated/models.ts';
import type { DigestSettings } from '../../modules/notifications/domain/validate.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { optionalTime } from '../sql.ts';
import { updateVersioned, type Edit } from '../versioned.ts';

interface Row extends Omit<DigestSettings, 'channelIds'> {
  channel_ids: string[];
  next_send_at: Date | null;
  last_sent_at: Date | null;
  version: number;
  updated_at: Date;
  updated_by: Actor | null;
}

export async function readDigest(db: Db): Promise<NotificationDigest> {
  return toDigest(await db('notification_digest').first<Row>());
}

/**
 * Channels, rules and the digest refer to each other, so changes to any of them take turns on the digest's one row.
 * What a transaction checks after this call still holds when it commits.
 */
export async function lockNotificationSettings(tx: Transaction): Promise<NotificationDigest> {
  return toDigest(await tx('notification_digest').forUpdate().first<Row>());
}

export async function updateDigest(
  tx: Transaction,
  edit: Edit,
  { channelIds, ...settings }: DigestSettings,
  nextSendAt: number | undefined,
): Promise<NotificationDigest> {
  await updateVersioned(tx('notification_digest'), edit, {
    ...settings,
    channel_ids: JSON.stringify(channelIds),
    next_send_at: nextSendAt === undefined ? null : toDate(nextSendAt),
  });
  return readDigest(tx);
}

/** Without `sent`, a digest is skipped. */
export async function advanceDigest(tx: Transaction, { next, sent }: { next: number; sent?: number }): Promise<void> {
  await tx('notification_digest').update({ next_send_at: toDate(next), last_sent_at: sent && toDate(sent) });
}

function toDigest(row: Row): NotificationDigest {
  return {
    enabled: row.enabled,
    weekday: row.weekday,
    time: row.time,
    timezone: row.timezone,
    channelIds: row.channel_ids,
    nextSendAt: optionalTime(row.next_send_at),
    lastSentAt: optionalTime(row.last_sent_at),
    version: row.version,
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by ?? undefined,
  };
}
