import { isSample, type Grid } from '../../domain/rightsizing/series.ts';
import type { Labels, RawSeries } from './replies.ts';

/** The steps of a grid that have a value, in ascending order. */
export interface Samples {
  indexes: Uint32Array;
  values: Float64Array;
}

export interface LabelledSamples extends Samples {
  labels: Labels;
}

/** `chunk` is what was asked for, and begins at step `offset` of the whole grid. NaN and the like are dropped. */
export function toSamples({ labels, points }: RawSeries, chunk: Grid, offset: number): LabelledSamples {
  const indexes = new Uint32Array(points.length);
  const values = new Float64Array(points.length);
  let count = 0;
  let previous = -1;
  for (const point of points) {
    // A store may answer an instant query with its own time, for instance to hide samples that are still arriving.
    const index = chunk.length === 1 ? 0 : Math.round((point[0] - chunk.start) / chunk.step);
    const value = Number(point[1]);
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
