// A lease is asked for by any two of begin, end and duration, or by a duration alone.
import { Problem } from '../../../platform/domain/problem.ts';
import { DAY, formatDuration, formatTime } from '../../../platform/domain/time.ts';
import type { LabLease, LeaseTimes } from './lab.ts';

const LONGEST = 3650 * DAY;

export type RequestedTimes = Partial<LeaseTimes>;

export function normalizeTimes({ duration, beginTime, endTime }: RequestedTimes): LeaseTimes {
  if (beginTime !== undefined && endTime !== undefined) {
    const span = endTime - beginTime;
    if (span <= 0) throw invalidTimes('endTime must be after beginTime.');
    if (duration && Math.abs(duration - span) >= 1) {
      const contradiction = `The duration is ${formatDuration(duration)}, but beginTime and endTime are ${formatDuration(span)} apart.`;
      throw invalidTimes(`${contradiction} Give only two of the three.`);
    }
    return { duration: wholeSeconds(span), beginTime, endTime };
  }
  if (duration === undefined) throw invalidTimes('Give a duration, or both beginTime and endTime.');
  const whole = wholeSeconds(duration);
  return { duration: whole, beginTime: endTime === undefined ? beginTime : endTime - whole, endTime };
}

/** What is not given follows from what is: the start stays where it is, unless it is given. */
export function changeTimes(lease: LabLease, change: RequestedTimes): LeaseTimes {
  const isMoved = change.beginTime !== undefined && change.beginTime !== lease.beginTime;
  if (isMoved && lease.grantedAt !== undefined) throw invalidTimes('beginTime cannot change after the grant.');
  const beginTime = change.beginTime ?? lease.beginTime;
  const start = beginTime ?? lease.grantedAt;

  if (change.endTime === undefined) {
    const duration = wholeSeconds(change.duration ?? lease.duration);
    const endTime = lease.endTime === undefined || start === undefined ? undefined : start + duration;
    return { duration, beginTime, endTime };
  }
  if (start === undefined)
    return normalizeTimes({ duration: change.duration ?? lease.duration, endTime: change.endTime });
  return { ...normalizeTimes({ ...change, beginTime: start }), beginTime };
}

/** When the lease ends, or would if it were granted at `start`. A window that was asked for does not move. */
export function endOf({ duration, beginTime, endTime }: LeaseTimes, start: number): number {
  return endTime ?? (beginTime ?? start) + duration;
}

export function requireEndAhead(times: LeaseTimes, now: number): void {
  const end = endOf(times, now);
  if (end <= now) throw invalidTimes(`The lease would have ended at ${formatMoment(end)}. Give a later time.`);
  if (end > now + 2 * LONGEST) throw invalidTimes('The lease must begin within ten years.');
}

/** In whole seconds, as Kubernetes has them. */
export function formatMoment(time: number): string {
  return formatTime(Math.floor(time));
}

function wholeSeconds(duration: number): number {
  if (duration > 0 && duration <= LONGEST) return Math.max(1, Math.round(duration));
  throw invalidTimes('The duration must be more than zero and at most ten years.');
}

export function invalidTimes(message: string): Problem {
  return new Problem(400, 'invalid_times', message);
}
