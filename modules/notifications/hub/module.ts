import { handlers } from '../../../handlers/notifications/index.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { place } from '../../../platform/hub/secrets.ts';
import { fleet } from '../../fleet/hub/module.ts';
import { identity } from '../../identity/hub/module.ts';
import type { NotificationsHub } from './context.ts';
import { deliverDue, pollIntervalOf, pruneNotifications } from './delivery.ts';
import { sendDigestIfDue } from './digest.ts';
import { notificationFlags } from './flags.ts';
import { operationsGauges } from './gauges.ts';
import { notifyOfChange } from './queue.ts';
import { channelContext } from './receivers.ts';

export const notifications = moduleOf<NotificationsHub>()({
  needs: { identity, fleet },
  flags: [notificationFlags],
  create(given) {
    given.identity.extensions.add({ onAudit: notifyOfChange });
    return { ...given, extensions: new Extensions() };
  },
  handlers,
  jobs: (hub) => [
    // Claimed channel by channel, and not as one job. While the outbox is empty, a pass writes nothing.
    {
      name: 'notification-delivery',
      every: pollIntervalOf(hub),
      onEveryReplica: true,
      run: (stopping) => deliverDue(hub, stopping),
    },
    { name: 'notification-digest', every: MINUTE, run: () => sendDigestIfDue(hub) },
  ],
  gauges: { operations: operationsGauges },
  retention: ({ db }, stopping) => pruneNotifications(db, stopping),
  sealed: [
    place('notification_channels', 'sealed_url', { id: 'id' }, ({ id }) => channelContext(id, 'url')),
    place('notification_channels', 'sealed_secret', { id: 'id' }, ({ id }) => channelContext(id, 'secret')),
  ],
});
