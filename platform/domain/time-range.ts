// The `from`, `to` and `step` parameters that every time series in the API takes.
import { Problem } from './problem.ts';
import { alignDown, alignUp, DAY, formatDuration, HOUR, MINUTE, parseDuration } from './time.ts';

const DEFAULT_SPAN = 7 * DAY;
const SHORTEST_STEP = 10;
const MOST_POINTS = 11_000;
const DEFAULT_POINTS = 1000;
const ROUND_STEPS = [
  ...[1, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12, 24].map((n) => n * HOUR),
  7 * DAY,
];
const LAST_TIME = Date.UTC(9999, 0) / 1000;

/** `from` is inclusive and `to` exclusive. */
export interface TimeRange {
  from: number;
  to: number;
}

interface RangeParameters {
  from?: string;
  to?: string;
}

export function requireTime(text: string, code: string): number {
  const time = Date.parse(text) / 1000;
  if (time >= 0 && time <= LAST_TIME) return time;
  throw new Problem(
    400,
    code,
    `${text} is not a time that can be used. Give one after 1970, like 2026-01-31T12:00:00Z.`,
  );
}

/** Either end may be open. */
export function parseBounds(parameters: RangeParameters): Partial<TimeRange> {
  const [from, to] = [parameters.from, parameters.to].map((text) =>
    text === undefined ? undefined : requireTime(text, 'invalid_time_range'),
  );
  if ((from ?? -Infinity) >= (to ?? Infinity)) throw invalidRange('`from` must be earlier than `to`.');
  return { from, to };
}

export function parseRange(parameters: RangeParameters, now: number, longest = Infinity): TimeRange {
  // The end is exclusive, and by default what happened a moment ago belongs inside.
  const { to = Math.floor(now) + 1, from = Math.max(0, to - DEFAULT_SPAN) } = parseBounds(parameters);
  if (from >= to) throw invalidRange('`from` must be earlier than `to`, which defaults to now.');
  if (to - from > longest) throw invalidRange(`The range may span at most ${longest / DAY} days.`);
  return { from, to };
}

export function parseStep(text: string | undefined, { from, to }: TimeRange): number {
  const pointsAt = (step: number): number => (alignUp(to, step) - alignDown(from, step)) / step;
  if (text === undefined) {
    return (
      ROUND_STEPS.find((step) => pointsAt(step) <= DEFAULT_POINTS) ??
      alignUp((to - from) / (DEFAULT_POINTS - 2), 7 * DAY)
    );
  }
  const step = parseDuration(text) ?? NaN;
  if (!Number.isInteger(step) || step < SHORTEST_STEP || step > 366 * DAY) {
    throw new Problem(
      400,
      'invalid_step',
      `The step must be whole seconds, from ${SHORTEST_STEP}s to a year, such as 5m.`,
    );
  }
  if ((to - from) / step > MOST_POINTS) {
    const enough = formatDuration(Math.ceil((to - from) / MOST_POINTS));
    throw new Problem(400, 'invalid_step', `That gives over ${MOST_POINTS} points. Use a step of at least ${enough}.`);
  }
  return step;
}

function invalidRange(message: string): Problem {
  return new Problem(400, 'invalid_time_range', message);
}
