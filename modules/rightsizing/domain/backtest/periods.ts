import { STEP } from '../sizing/profiles.ts';
import { gridCovering, type Grid } from '../../../../platform/domain/series.ts';
import { alignDown, DAY } from '../../../../platform/domain/time.ts';

/** Requests are computed from what is known at `from`, and held against the usage after it, up to and with `to`. */
export interface Period {
  from: number;
  to: number;
}

/** Back to back and oldest first. The last one ends with the last whole step at `until`. */
export function periodsUntil(until: number, days: number, count: number): Period[] {
  return Array.from({ length: count }, (_, index) => {
    const to = alignDown(until, STEP) - (count - 1 - index) * days * DAY;
    return { from: to - days * DAY, to };
  });
}

export function scoredGrid({ from, to }: Period): Grid {
  return gridCovering(from + STEP, to, STEP);
}
