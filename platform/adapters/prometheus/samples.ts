import { groupBy } from '../../domain/collections.ts';
import { isSample, type Grid } from '../../domain/series.ts';
import type { Labels, RawSeries } from './replies.ts';
import { podKey, subject } from './selection.ts';

/** The steps of a grid that have a value, in ascending order. */
export interface Samples {
  indexes: Uint32Array;
  values: Float64Array;
}

export interface LabelledSamples extends Samples {
  labels: Labels;
}

/** `chunk` is what was asked for, and begins at step `offset` of the whole grid. NaN and the like are dropped. */
export function toSamples(series: RawSeries, chunk: Grid, offset: number): LabelledSamples {
  const { labels, times } = series;
  const indexes = new Uint32Array(times.length);
  const values = new Float64Array(times.length);
  let count = 0;
  let previous = -1;
  for (let at = 0; at < times.length; at++) {
    // A store may answer an instant query with its own time, for instance to hide samples that are still arriving.
    const index = chunk.length === 1 ? 0 : Math.round(((times[at] ?? NaN) - chunk.start) / chunk.step);
    const value = series.values[at] ?? NaN;
    if (index <= previous || index >= chunk.length || !isSample(value)) continue;
    indexes[count] = offset + index;
    values[count++] = value;
    previous = index;
  }
  return { labels, indexes: indexes.subarray(0, count), values: values.subarray(0, count) };
}

export function forEachSample({ indexes, values }: Samples, visit: (index: number, value: number) => void): void {
  for (let at = 0; at < indexes.length; at++) visit(indexes[at] ?? 0, values[at] ?? NaN);
}

/** From steps in any order. Of several values for one step, the highest counts. */
export function samplesOf(steps: readonly [index: number, value: number][]): Samples {
  const sorted = new Map(steps.toSorted(([a, first], [b, second]) => a - b || first - second));
  return { indexes: Uint32Array.from(sorted.keys()), values: Float64Array.from(sorted.values()) };
}

export function where<T extends Samples>(series: T, isKept: (index: number, value: number) => boolean): T {
  const { indexes, values } = series;
  let at = 0;
  while (at < indexes.length && isKept(indexes[at] ?? 0, values[at] ?? NaN)) at++;
  if (at === indexes.length) return series;
  const keeps = (_: number, position: number): boolean => isKept(indexes[position] ?? 0, values[position] ?? NaN);
  return { ...series, indexes: indexes.filter(keeps), values: values.filter(keeps) };
}

/** The steps in which a counter rose, and by how much. */
export function risesOf(counter: Samples, initial: number): Map<number, number> {
  const rises = new Map<number, number>();
  let previous = initial;
  forEachSample(counter, (index, value) => {
    // A lower value is a new pod or container of the same name, which counts from zero.
    const rise = value < previous ? value : value - previous;
    if (rise > 0) rises.set(index, rise);
    previous = value;
  });
  return rises;
}

export type Merge = 'max' | 'min' | 'sum' | 'mean';

/** One value for each step at which any of the series has one. */
export function merge(series: readonly Samples[], how: Merge): Samples {
  if (series.length === 1 && series[0]) return series[0];
  const steps = new Map<number, { value: number; count: number }>();
  for (const samples of series) {
    forEachSample(samples, (index, value) => {
      const step = steps.get(index);
      if (!step) steps.set(index, { value, count: 1 });
      else if (how === 'max' || how === 'min') step.value = Math[how](step.value, value);
      else step.value += how === 'sum' ? value : (value - step.value) / ++step.count;
    });
  }
  const indexes = Uint32Array.from(steps.keys()).sort();
  return { indexes, values: Float64Array.from(indexes, (index) => steps.get(index)?.value ?? NaN) };
}

export function containerKey({ labels }: { labels: Labels }): string {
  return `${podKey(labels)}/${subject(labels, 'container')}`;
}

/** Older versions of cAdvisor export CPU time for each core. */
export function ofOneContainer(series: LabelledSamples[]): Samples {
  return combine(series, ({ cpu }) => (cpu === 'total' ? undefined : cpu), 'sum');
}

/**
 * Series of the same part, or of no part, measure the same thing: it was scraped twice, or restarted within the step.
 * They count once, by their maximum. Different parts, such as cores or GPUs, are then merged.
 */
export function combine(
  series: LabelledSamples[],
  partOf: (labels: Labels) => string | undefined,
  acrossParts: Merge,
): Samples {
  const parts = groupBy(series, ({ labels }) => partOf(labels));
  const wholes: Samples[] = parts.get(undefined) ?? [];
  parts.delete(undefined);
  if (parts.size > 0)
    wholes.push(
      merge(
        [...parts.values()].map((copies) => merge(copies, 'max')),
        acrossParts,
      ),
    );
  return merge(wholes, 'max');
}
