// The ranges and buckets of the savings charts. All are in UTC.
import type { NodeCostStep, RealizedStep } from '../../../../generated/models.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { parseBounds, parseRange, type TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, alignUp, DAY, HOUR, startOfMonth } from '../../../../platform/domain/time.ts';
import { LONGEST_RANGE } from './horizons.ts';

export type BucketSize = RealizedStep | NodeCostStep;

const SECONDS = { hour: HOUR, day: DAY };
const LONGEST_TREND = { hour: 31 * DAY, day: 400 * DAY };
const HOURLY_UP_TO = 7 * DAY;

interface Parameters {
  from?: string;
  to?: string;
}

/** The start of the bucket that holds `time`, or of the one that is `shift` buckets later. */
export function bucketStart(time: number, size: BucketSize, shift = 0): number {
  return size === 'month' ? startOfMonth(time, shift) : alignDown(time, SECONDS[size]) + shift * SECONDS[size];
}

/** The first and the last may reach beyond the range. */
export function bucketsOf({ from, to }: TimeRange, size: BucketSize): TimeRange[] {
  const buckets: TimeRange[] = [];
  for (let start = bucketStart(from, size); start < to; start = bucketStart(start, size, 1)) {
    buckets.push({ from: start, to: bucketStart(start, size, 1) });
  }
  return buckets;
}

export function hoursInCommon(...ranges: Partial<TimeRange>[]): number {
  const from = Math.max(...ranges.map((range) => range.from ?? -Infinity));
  const to = Math.min(...ranges.map((range) => range.to ?? Infinity));
  return Math.max(0, to - from) / HOUR;
}

/** In whole days. By default it has 12 months or 30 days, the last of which is still under way. */
export function parseRealizedRange(parameters: Parameters, step: RealizedStep, now: number): TimeRange {
  const { from, to } = parseRange(parameters, now, LONGEST_RANGE);
  const end = alignUp(to, DAY);
  const start = parameters.from === undefined ? bucketStart(end - 1, step, step === 'month' ? -11 : -29) : from;
  return { from: alignDown(Math.max(0, start), DAY), to: end };
}

/** In whole buckets. */
export function parseTrendRange(
  parameters: Parameters & { step?: NodeCostStep },
  now: number,
): TimeRange & { step: NodeCostStep } {
  const { to } = parseRange(parameters, now);
  const { from = Math.max(0, to - 30 * DAY) } = parseBounds(parameters);
  // A client that asks for "the last seven days" reads its clock a moment before the hub does.
  const span = to - from - (parameters.to === undefined ? 60 : 0);
  const { step = span <= HOURLY_UP_TO ? 'hour' : 'day' } = parameters;
  if (span > LONGEST_TREND[step]) {
    const fix = step === 'hour' ? 'Shorten it, or ask for `step=day`.' : 'Shorten it.';
    const message = `By the ${step}, the range may span at most ${LONGEST_TREND[step] / DAY} days. ${fix}`;
    throw new Problem(400, 'invalid_time_range', message);
  }
  return { from: alignDown(from, SECONDS[step]), to: alignUp(to, SECONDS[step]), step };
}
