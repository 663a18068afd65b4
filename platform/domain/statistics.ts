export interface Statistics {
  count: number;
  mean: number;
  max: number;
  /** Of the population. */
  standardDeviation: number;
  /** Interpolated linearly at rank q(n - 1). */
  quantile(q: number): number;
}

export function total(values: Float64Array | undefined): number {
  let sum = 0;
  if (values) for (let at = 0; at < values.length; at++) sum += values[at] ?? NaN;
  return sum;
}

export function mean(values: Float64Array | undefined): number | undefined {
  return values?.length ? total(values) / values.length : undefined;
}

export function describe(values: Float64Array | undefined): Statistics | undefined {
  const average = mean(values);
  if (!values || average === undefined) return undefined;
  let max = -Infinity;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? NaN;
    if (value > max) max = value;
    squares += (value - average) * (value - average);
  }
  let valueAt: ((rank: number) => number) | undefined;
  const quantile = (q: number): number => {
    valueAt ??= byRank(values.slice());
    const rank = q * (values.length - 1);
    const below = valueAt(Math.floor(rank));
    return below + (valueAt(Math.ceil(rank)) - below) * (rank % 1);
  };
  return { count: values.length, mean: average, max, standardDeviation: Math.sqrt(squares / values.length), quantile };
}

/** A value that has been found stays in its place, so the next is looked for only between its neighbours. */
function byRank(values: Float64Array): (rank: number) => number {
  const found = [-1, values.length];
  return (rank) => {
    const next = found.findIndex((other) => other >= rank);
    if (found[next] !== rank) {
      select(values, rank, (found[next - 1] ?? -1) + 1, (found[next] ?? 0) - 1);
      found.splice(next, 0, rank);
    }
    return values[rank] ?? NaN;
  };
}

/**
 * Hoare's selection: rearranges the values from `low` to `high` until the one at `rank` is where sorting would put it. A whole
 * sort would be most of the recommender's work.
 */
function select(values: Float64Array, rank: number, low: number, high: number): void {
  while (low < high) {
    const pivot = values[(low + high) >> 1] ?? NaN;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] ?? NaN) < pivot) left++;
      while ((values[right] ?? NaN) > pivot) right--;
      if (left > right) break;
      const held = values[left] ?? NaN;
      values[left++] = values[right] ?? NaN;
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
}
