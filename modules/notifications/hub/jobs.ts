import { HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { deliverDue, pollIntervalOf } from './delivery.ts';
import { sendDigestIfDue } from './digest.ts';
import { pruneNotifications } from './retention.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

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
