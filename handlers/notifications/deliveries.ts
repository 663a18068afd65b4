import { listDeliveries } from '../../db/notifications/history.ts';
import { RETRY_WINDOW } from '../../modules/notifications/domain/pacing.ts';
import type { NotificationsHub } from '../../modules/notifications/hub/context.ts';
import { rateLimitOf } from '../../modules/notifications/hub/delivery.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export function getNotificationStatus(
  _: Request<'getNotificationStatus'>,
  hub: NotificationsHub,
): Reply<'getNotificationStatus'> {
  return {
    status: 200,
    body: {
      secretsKey: true,
      links: hub.site.isPublic,
      rateLimitPerMinute: rateLimitOf(hub),
      retryWindowSeconds: RETRY_WINDOW,
    },
  };
}

export async function listNotificationDeliveries(
  { query, page }: Request<'listNotificationDeliveries'>,
  { db }: NotificationsHub,
): Promise<Reply<'listNotificationDeliveries'>> {
  return { status: 200, body: await listDeliveries(db, query, page) };
}
