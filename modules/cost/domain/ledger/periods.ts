import type { LedgerPeriod } from '../../../../generated/models.ts';
import { parseBounds, parseRange, type TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, DAY, formatTime, startOfMonth, WEEK } from '../../../../platform/domain/time.ts';

/** For how long a run's figures count when no other follows: a day more than the longest interval. */
export const FIGURES_HOLD_FOR = 8 * DAY;

const LONGEST_RANGE = 400 * DAY;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;

const NEXT_START: Record<LedgerPeriod, (time: number) => number> = {
  total: () => Infinity,
  month: (time) => startOfMonth(time, 1),
  week: (time) => alignDown(time - FIRST_MONDAY, WEEK) + FIRST_MONDAY + WEEK,
  day: (time) => alignDown(time, DAY) + DAY,
};

/** By default, this month so far. */
export function ledgerRangeOf(parameters: { from?: string; to?: string }, now: number): TimeRange {
  const { to = now + 1 } = parseBounds(parameters);
  return parseRange(
    { ...parameters, from: parameters.from ?? formatTime(startOfMonth(Math.max(0, to - 1))) },
    now,
    LONGEST_RANGE,
  );
}

/** They cover the range without a gap or an overlap. */
export function periodsOf(range: TimeRange, period: LedgerPeriod): TimeRange[] {
  const periods: TimeRange[] = [];
  for (let from = range.from; from < range.to;) {
    const to = Math.min(NEXT_START[period](from), range.to);
    periods.push({ from, to });
    from = to;
  }
  return periods;
}
