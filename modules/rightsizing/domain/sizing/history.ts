import type { ResourceName } from '../../../../generated/models.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import type { PodSeries } from '../../../../platform/domain/series.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import { STEP } from './profiles.ts';

/** The busiest pod's usage at each step, oldest first, in millicores or bytes. NaN is a step without data. */
export type History = Float64Array;

export const STEPS_PER_DAY = DAY / STEP;

export function historyOf(series: PodSeries | undefined, resource: ResourceName): History {
  if (!series) return new Float64Array();
  const perUnit = AMOUNT_PER_UNIT[resource];
  const history = new Float64Array(series.grid.length);
  for (let index = 0; index < history.length; index++) history[index] = series.valueAt(index, 'max') * perUnit;
  return history;
}

/** The steps that reach into the last `duration`. */
export function lastOf(history: History, duration: number): History {
  return history.subarray(Math.max(0, history.length - Math.ceil(duration / STEP)));
}

/** The time since the first sample. */
export function ageOf(history: History): number {
  let first = 0;
  while (first < history.length && Number.isNaN(history[first])) first++;
  return (history.length - first) * STEP;
}

/** Whole days, counted back from the end, oldest first. */
export function daysOf(history: History): History[] {
  const first = history.length % STEPS_PER_DAY;
  return Array.from({ length: (history.length - first) / STEPS_PER_DAY }, (_, day) =>
    history.subarray(first + day * STEPS_PER_DAY, first + (day + 1) * STEPS_PER_DAY),
  );
}

/** The steps with data, of one history after the other. */
export function samplesOf(...histories: History[]): Float64Array {
  const samples = new Float64Array(histories.reduce((steps, { length }) => steps + length, 0));
  let count = 0;
  for (const history of histories) {
    for (let at = 0; at < history.length; at++) {
      const value = history[at] ?? NaN;
      if (!Number.isNaN(value)) samples[count++] = value;
    }
  }
  return samples.subarray(0, count);
}

export function peakOf(history: History): number | undefined {
  let peak = -1;
  for (let at = 0; at < history.length; at++) if ((history[at] ?? NaN) > peak) peak = history[at] ?? NaN;
  return peak < 0 ? undefined : peak;
}

export interface Overrun {
  /** Those with data, as for `days`. */
  steps: number;
  stepsAbove: number;
  /** The sum, over the steps, of the usage above the request. */
  excess: number;
  days: number;
  daysAbove: number;
}

/** How usage compares with a request that is held throughout its whole days. */
export function overrunOf(history: History, request: number): Overrun {
  // Usage that equals the request must not pass it on the float noise of a change of unit.
  const bound = request * (1 + 1e-9);
  const overrun: Overrun = { steps: 0, stepsAbove: 0, excess: 0, days: 0, daysAbove: 0 };
  for (const day of daysOf(history)) {
    const { steps, stepsAbove } = overrun;
    for (let at = 0; at < day.length; at++) {
      const value = day[at] ?? NaN;
      if (!Number.isNaN(value)) overrun.steps++;
      if (!(value > bound)) continue;
      overrun.stepsAbove++;
      overrun.excess += value - request;
    }
    if (overrun.steps > steps) overrun.days++;
    if (overrun.stepsAbove > stepsAbove) overrun.daysAbove++;
  }
  return overrun;
}
