import { alignUp } from './time.ts';

/**
 * Evenly spaced times. The step at time t holds what happened in (t - step, t]. Times are multiples of the step, so
 * that two reads of overlapping periods agree on the steps they share.
 */
export interface Grid {
  readonly start: number;
  readonly step: number;
  readonly length: number;
}

/** The grid whose steps hold every moment from `from` to `to`, both included. */
export function gridCovering(from: number, to: number, step: number): Grid {
  const start = alignUp(from, step);
  return { start, step, length: (alignUp(to, step) - start) / step + 1 };
}

export function timeAt(grid: Grid, index: number): number {
  return grid.start + index * grid.step;
}

export function endOf(grid: Grid): number {
  return timeAt(grid, grid.length - 1);
}

/** The step that holds this moment. It may lie outside the grid. */
export function indexAt(grid: Grid, time: number): number {
  return Math.ceil((time - grid.start) / grid.step) + 0;
}

/** Far beyond any real count of cores or bytes, and still printable as a quantity. */
const LARGEST_SAMPLE = 1e15;

/** False for NaN, infinities, negative values and the like: none of them is a measurement. */
export function isSample(value: number): boolean {
  return value >= 0 && value <= LARGEST_SAMPLE;
}

/** One signal, folded over the pods of a workload. A step without pods has no data, which is not the same as zero. */
export class PodSeries {
  readonly grid: Grid;
  readonly #least: number;
  readonly #max: Float64Array;
  readonly #sum: Float64Array;
  readonly #pods: Uint32Array;
  /** The first and the last step with data. */
  #first: number;
  #last = -1;

  /** A value under `least` is no measurement. */
  constructor(grid: Grid, least = 0) {
    this.grid = grid;
    this.#least = least;
    this.#max = new Float64Array(grid.length);
    this.#sum = new Float64Array(grid.length);
    this.#pods = new Uint32Array(grid.length);
    this.#first = grid.length;
  }

  /** Adds one pod's value. Call it once for each pod and step. */
  add(index: number, value: number): void {
    if (!isSample(value) || value < this.#least || index < 0 || index >= this.grid.length) return;
    this.#max[index] = Math.max(this.#max[index] ?? 0, value);
    this.#sum[index] = (this.#sum[index] ?? 0) + value;
    this.#pods[index] = this.podsAt(index) + 1;
    if (index < this.#first) this.#first = index;
    if (index > this.#last) this.#last = index;
  }

  podsAt(index: number): number {
    return this.#pods[index] ?? 0;
  }

  /** NaN where there is no data. */
  valueAt(index: number, fold: Fold): number {
    const pods = this.podsAt(index);
    if (pods === 0) return NaN;
    if (fold === 'max') return this.#max[index] ?? NaN;
    return (this.#sum[index] ?? NaN) / (fold === 'mean' ? pods : 1);
  }

  /** The values of the steps that have data, oldest first; with `after`, only of the steps later than that. */
  values(fold: Fold, after = -Infinity): Float64Array {
    const first = Math.max(this.#first, Math.floor((after - this.grid.start) / this.grid.step) + 1);
    const values = new Float64Array(Math.max(0, this.#last - first + 1));
    let count = 0;
    for (let index = first; index <= this.#last; index++) {
      if (this.podsAt(index) > 0) values[count++] = this.valueAt(index, fold);
    }
    return values.subarray(0, count);
  }

  /** The times of the first and the last step with data. */
  span(): { first: number; last: number } | undefined {
    if (this.#last < 0) return undefined;
    return { first: timeAt(this.grid, this.#first), last: timeAt(this.grid, this.#last) };
  }
}

export type Fold = 'max' | 'mean' | 'sum';
