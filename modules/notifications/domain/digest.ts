// The weekly digest: when it is due, and which clusters it calls attention to.
import { Cron } from 'croner';
import type { ClusterInfo, NotificationDigest } from '../../../generated/models.ts';
import { DAY, HOUR, toDate, toSeconds, WEEK } from '../../../platform/domain/time.ts';
import type { AttentionReason, Digest } from './message.ts';

export const LATE_BY_AT_MOST = 12 * HOUR;

export type Schedule = Pick<NotificationDigest, 'weekday' | 'time' | 'timezone'>;

/** A week that ends at `to`, and where the one before it began. */
export interface Period {
  previousFrom: number;
  from: number;
  to: number;
}

/** The latest week that has ended, and when the next will. With a change of the clocks a week is not 168 hours. */
export function weekAt({ weekday, time, timezone }: Schedule, now: number): Period & { next: number } {
  const [hour, minute] = time.split(':').map(Number);
  const cron = new Cron([minute, hour, '*', '*', weekday].join(' '), { timezone });
  // Looking from a day later, a time that the clocks show twice counts once.
  const after = (previous: number): number => {
    const found = cron.nextRun(toDate(previous + DAY));
    if (!found) throw new Error(`${time} on weekday ${weekday} never comes in ${timezone}.`);
    return toSeconds(found);
  };
  let week = { previousFrom: 0, from: 0, to: 0, next: after(now - 5 * WEEK) };
  while (week.next <= now) week = { previousFrom: week.from, from: week.to, to: week.next, next: after(week.next) };
  return week;
}

export function weekUntil(now: number): Period {
  return { previousFrom: now - 2 * WEEK, from: now - WEEK, to: now };
}

export function clustersNeedingAttention(clusters: readonly ClusterInfo[]): Digest['attention'] {
  return clusters.flatMap(({ name, agentStatus, readiness, paused }) => {
    const reasons: AttentionReason[] = [];
    if (agentStatus !== 'connected') reasons.push('agent_silent');
    if (readiness?.state !== 'AutomationReady') reasons.push('not_automation_ready');
    if (paused) reasons.push('paused');
    return reasons.length > 0 ? [{ cluster: name, reasons }] : [];
  });
}
