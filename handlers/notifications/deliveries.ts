import { listDeliveries } from '../../db/notifications/history.ts';
import { RETRY_WINDOW } from '../../modules/notifications/domain/pacing.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { rateLimitOf } from '../../modules/notifications/hub/delivery.ts';
import type { Reply, Request } from '../contract.ts';

export function getNotificationStatus(_: Request<'getNotificationStatus'>, hub: Hub): Reply<'getNotificationStatus'> {
  return {
    status: 200,
    body: {
      secretsKey: true,
      links: hub.hasPublicUrl,
      rateLimitPerMinute: rateLimitOf(hub),
      retryWindowSeconds: RETRY_WINDOW,
    },
  };
}

export async function listNotificationDeliveries(
  { query, page }: Request<'listNotificationDeliveries'>,
  { db }: Hub,
): Promise<Reply<'listNotificationDeliveries'>> {
  return { status: 200, body: await listDeliveries(db, query, page) };
}
