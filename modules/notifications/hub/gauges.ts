import { sumDeliveries } from '../../../db/notifications/channels.ts';
import type { Family } from '../../../platform/hub/metrics/families.ts';
import { isLeader } from '../../fleet/hub/maintenance/components.ts';
import { readUpdate } from '../../fleet/hub/maintenance/update-check.ts';
import type { NotificationsHub } from './context.ts';

export async function operationsGauges(hub: NotificationsHub): Promise<Family[]> {
  const { sent, failed } = await sumDeliveries(hub.db);
  return [
    {
      name: 'kerf_hub_leader',
      help: '1 on the longest running replica that still checks in, and 0 on the others.',
      samples: [{ labels: {}, value: Number(await isLeader(hub.fleet)) }],
    },
    {
      name: 'kerf_update_available',
      help: '1 while the update check knows of a newer release than this one.',
      samples: [{ labels: {}, value: Number((await readUpdate(hub.fleet)).newer !== undefined) }],
    },
    {
      name: 'kerf_notification_deliveries_total',
      help: 'Messages that were sent or given up, by all replicas together.',
      samples: [
        { labels: { status: 'sent' }, value: sent },
        { labels: { status: 'failed' }, value: failed },
      ],
    },
  ];
}
