import { HOUR, MINUTE } from '../../domain/time.ts';
import { deliverDue, pollIntervalOf } from '../../services/notifications/delivery.ts';
import { sendDigestIfDue } from '../../services/notifications/digest.ts';
import { pruneNotifications } from '../../services/notifications/retention.ts';
import type { JobList } from './job.ts';

export const notificationsJobs: JobList = (hub) => [
  // Claimed channel by channel, and not as one job. While the outbox is empty, a pass writes nothing.
  {
    name: 'notification-delivery',
    every: pollIntervalOf(hub),
    onEveryReplica: true,
    run: (stopping) => deliverDue(hub, stopping),
  },
  { name: 'notification-digest', every: MINUTE, run: () => sendDigestIfDue(hub) },
  {
    name: 'notification-retention',
    every: HOUR,
    run: (stopping) => pruneNotifications(hub.db, stopping),
  },
];
