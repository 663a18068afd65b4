// PromQL's functions over a range. Each does its arithmetic in the order that Prometheus does, to round alike.
import type { RawSamples } from './xor.ts';

/** What differs between the versions of Prometheus. */
export interface Semantics {
  /** Until version 3, a range holds a sample at its very start. */
  includesStart: boolean;
  /** Until 2.51, a young counter is extrapolated back to zero even where that is beyond half an interval. */
  prefersZero: boolean;
}

/** The samples from `first` to `last`, of which there is at least one, lie between `start` and `end`. */
export interface Range extends Semantics, Pick<RawSamples, 'times' | 'values'> {
  first: number;
  last: number;
  /** In milliseconds. */
  start: number;
  end: number;
}

/** NaN where there is no result. */
export type RangeFunction = (range: Range) => number;

export const RANGE_FUNCTIONS = new Map<string, RangeFunction>([
  ['last_over_time', ({ values, last }) => values[last] ?? NaN],
  ['count_over_time', ({ first, last }) => last - first + 1],
  ['max_over_time', highest],
  ['min_over_time', lowest],
  ['rate', rate],
  ['irate', irate],
  ['idelta', idelta],
  ['deriv', deriv],
]);

function highest({ values, first, last }: Range): number {
  let most = -Infinity;
  for (let at = first; at <= last; at++) if ((values[at] ?? NaN) > most) most = values[at] ?? NaN;
  return most;
}

function lowest({ values, first, last }: Range): number {
  let least = Infinity;
  for (let at = first; at <= last; at++) if ((values[at] ?? NaN) < least) least = values[at] ?? NaN;
  return least;
}

/** The rise between the samples, extrapolated to each end of the range that is no more than a scrape away. */
function rate({ times, values, first, last, start, end, prefersZero }: Range): number {
  if (first === last) return NaN;
  const initial = values[first] ?? NaN;
  const rise = riseOf(values, first, last);
  const sampled = ((times[last] ?? NaN) - (times[first] ?? NaN)) / 1000;
  const interval = sampled / (last - first);
  const toStart = ((times[first] ?? NaN) - start) / 1000;
  const toZero = rise > 0 && initial >= 0 ? sampled * (initial / rise) : Infinity;
  const before = prefersZero ? reach(Math.min(toStart, toZero), interval) : Math.min(reach(toStart, interval), toZero);
  const after = reach((end - (times[last] ?? NaN)) / 1000, interval);
  return rise * ((sampled + before + after) / sampled / ((end - start) / 1000));
}

/** A counter that falls was reset, and has counted from zero since. */
function riseOf(values: Float64Array, first: number, last: number): number {
  let rise = (values[last] ?? NaN) - (values[first] ?? NaN);
  for (let at = first; at < last; at++) if ((values[at + 1] ?? NaN) < (values[at] ?? NaN)) rise += values[at] ?? NaN;
  return rise;
}

function reach(gap: number, interval: number): number {
  return gap < interval * 1.1 ? gap : interval / 2;
}

function irate(range: Range): number {
  const { times, values, last } = range;
  const change = idelta(range);
  return (change < 0 ? (values[last] ?? NaN) : change) / (((times[last] ?? NaN) - (times[last - 1] ?? NaN)) / 1000);
}

function idelta({ values, first, last }: Range): number {
  return first === last ? NaN : (values[last] ?? NaN) - (values[last - 1] ?? NaN);
}

/** The slope by least squares. */
function deriv(range: Range): number {
  const { times, values, first, last } = range;
  if (first === last) return NaN;
  if (highest(range) === lowest(range)) return 0;
  const [xs, ys, products, squares] = [new Sum(), new Sum(), new Sum(), new Sum()];
  for (let at = first; at <= last; at++) {
    const x = ((times[at] ?? NaN) - (times[first] ?? NaN)) / 1000;
    const y = values[at] ?? NaN;
    xs.add(x);
    ys.add(y);
    products.add(x * y);
    squares.add(x * x);
  }
  const count = last - first + 1;
  return (products.total - (xs.total * ys.total) / count) / (squares.total - (xs.total * xs.total) / count);
}

/** Neumaier's summation, which carries what each addition rounds off. */
class Sum {
  #sum = 0;
  #lost = 0;

  get total(): number {
    return this.#sum + this.#lost;
  }

  add(value: number): void {
    const sum = this.#sum + value;
    this.#lost += Math.abs(this.#sum) >= Math.abs(value) ? this.#sum - sum + value : value - sum + this.#sum;
    this.#sum = sum;
  }
}
