import type {
  NotificationDelivery,
  NotificationDeliveryKind,
  NotificationDeliveryStatus,
  NotificationEventType,
} from '../../generated/models.ts';
import type { Db } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import { optionalTime, whereSet } from '../sql.ts';

interface Row {
  id: string;
  channel_id: string;
  channel_name: string;
  channel_ready_at: Date | null;
  kind: NotificationDeliveryKind;
  event_type: NotificationEventType | null;
  summary: string;
  status: NotificationDeliveryStatus;
  attempts: number;
  created_at: Date;
  next_attempt_at: Date | null;
  last_attempt_at: Date | null;
  last_error: string | null;
  http_status: number | null;
  sent_at: Date | null;
}

export async function listDeliveries(
  db: Db,
  { channelId, status }: { channelId?: string; status?: NotificationDeliveryStatus },
  page: PageRequest,
): Promise<Page<NotificationDelivery>> {
  const query = whereSet(db('notification_deliveries as delivery'), { channel_id: channelId, status })
    .join('notification_channels as channel', 'channel.id', 'delivery.channel_id')
    .select(
      'delivery.id',
      'delivery.created_at',
      'channel.name as channel_name',
      'channel.ready_at as channel_ready_at',
    )
    .select('channel_id', 'kind', 'event_type', 'summary', 'status', 'attempts')
    .select('next_attempt_at', 'last_attempt_at', 'last_error', 'http_status', 'sent_at');
  const rows = await readPage<Row>(query, [{ expression: 'delivery.position', direction: 'desc' }], page);
  return { ...rows, items: rows.items.map(toDelivery) };
}

function toDelivery(row: Row): NotificationDelivery {
  const { next_attempt_at: due, channel_ready_at: ready } = row;
  return {
    id: row.id,
    channelId: row.channel_id,
    channelName: row.channel_name,
    kind: row.kind,
    eventType: row.event_type ?? undefined,
    summary: row.summary,
    status: row.status,
    attempts: row.attempts,
    nextAttemptAt: optionalTime(due && ready && ready > due ? ready : due),
    lastError: row.last_error ?? undefined,
    httpStatus: row.http_status ?? undefined,
    createdAt: row.created_at.toISOString(),
    lastAttemptAt: optionalTime(row.last_attempt_at),
    sentAt: optionalTime(row.sent_at),
  };
}
