import type { Scope } from '../../platform/domain/caller.ts';
import type { Digest } from '../../modules/notifications/domain/message.ts';
import type { DigestSettings } from '../../modules/notifications/domain/validate.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Actor, NotificationDigest } from '../../generated/models.ts';
import type { Db, Transaction } from '../database.ts';
import { liveWorkloads } from '../rightsizing/workloads.ts';
import { optionalTime, scoped, whereDuring } from '../sql.ts';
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

export function countChanges(db: Db, scope: Scope, range: TimeRange): Promise<Digest['changes']> {
  return whereDuring(scoped(db, 'events', scope, { cluster: 'cluster', team: 'team' }), 'time', range).first(
    db.raw(`count(*) filter (where type = 'applied')::int as applied,
      count(*) filter (where type = 'rolled_back')::int as "rolledBack",
      count(*) filter (where type = 'failed')::int as failed`),
  );
}

export function listTopOpportunities(db: Db, scope: Scope, limit: number): Promise<Digest['topOpportunities']> {
  return liveWorkloads(db, scope)
    .where('savings_total', '>', 0)
    .orderByRaw('savings_total desc, id')
    .limit(limit)
    .select('cluster', 'namespace', 'kind', 'name', db.raw('savings_total::float8 as "monthlySavingsUSD"'));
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
