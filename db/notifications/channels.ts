// Channels belong to the whole fleet, so these queries take no scope.
import type { Actor, NotificationChannel, NotificationLastDelivery } from '../../generated/models.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Db, Transaction } from '../database.ts';
import { optionalTime, written, type Query } from '../sql.ts';
import { updateVersioned, type Edit, type VersionedRow } from '../versioned.ts';

export interface ChannelColumns extends Pick<NotificationChannel, 'name' | 'type' | 'enabled'> {
  masked_url: string;
  /** Null once the channel is deleted. */
  sealed_url: string | null;
  sealed_secret: string | null;
}

export interface ChannelRow extends ChannelColumns, VersionedRow {
  id: string;
  source: NotificationChannel['source'];
  created_by: Actor;
  recent_attempts: number[];
  last_delivery: NotificationLastDelivery | null;
  last_success_at: Date | null;
  pending: number;
}

function liveChannels(db: Db): Query {
  return db('notification_channels').whereNull('deleted_at');
}

function withPending(db: Db): Query {
  const pending = `(select count(*)::int from notification_deliveries
    where channel_id = notification_channels.id and status = 'pending') as pending`;
  return liveChannels(db).select('*', db.raw(pending));
}

export async function listChannels(db: Db): Promise<ChannelRow[]> {
  return (await withPending(db).orderBy('name')) as ChannelRow[];
}

export async function listChannelIds(db: Db, filter: { enabled?: true } = {}): Promise<string[]> {
  return (await liveChannels(db).where(filter).pluck('id')) as string[];
}

export async function getChannel(db: Db, id: string): Promise<ChannelRow> {
  return found(await withPending(db).where({ id }).first<ChannelRow | undefined>());
}

export async function insertChannel(
  tx: Transaction,
  actor: Actor,
  channel: ChannelColumns & Pick<ChannelRow, 'id' | 'source'>,
): Promise<ChannelRow> {
  const by = JSON.stringify(actor);
  const insert = tx('notification_channels').insert({ ...channel, created_by: by, updated_by: by });
  return { ...(await written<ChannelRow>(insert)), pending: 0 };
}

export async function updateChannel(
  tx: Transaction,
  edit: Edit & { id: string },
  changes: Partial<ChannelColumns> & { deleted_at?: unknown },
): Promise<void> {
  // A rest that the old receiver asked for does not bind a new one.
  const ready_at = changes.sealed_url ? null : undefined;
  found(await updateVersioned(liveChannels(tx).where({ id: edit.id }), edit, { ...changes, ready_at }));
}

/** The row stays for the history and the counters, without what would let anyone send to it. */
export function deleteChannel(tx: Transaction, edit: Edit & { id: string }): Promise<void> {
  return updateChannel(tx, edit, { deleted_at: tx.fn.now(), enabled: false, sealed_url: null, sealed_secret: null });
}

/** Of every channel that there has ever been, so the numbers never fall. */
export function sumDeliveries(db: Db): Promise<{ sent: number; failed: number }> {
  return db('notification_channels').first<{ sent: number; failed: number }>(
    db.raw('coalesce(sum(sent_total), 0)::float8 as sent, coalesce(sum(failed_total), 0)::float8 as failed'),
  );
}

export function toChannel(row: ChannelRow): NotificationChannel {
  return {
    id: row.id,
    name: row.name,
    type: row.type,
    source: row.source,
    enabled: row.enabled,
    url: row.masked_url,
    secretSet: row.sealed_secret !== null,
    pending: row.pending,
    lastDelivery: row.last_delivery ?? undefined,
    lastSuccessAt: optionalTime(row.last_success_at),
    version: row.version,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by,
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by,
  };
}

function found<T>(channel: T | undefined): T {
  if (channel !== undefined) return channel;
  throw new Problem(404, 'not_found', 'There is no such channel. GET /v1/admin/notifications/channels lists the ids.');
}
