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
  if (values) for (const value of values) sum += value;
  return sum;
}

export function mean(values: Float64Array | undefined): number | undefined {
  return values?.length ? total(values) / values.length : undefined;
}

export function describe(values: Float64Array | undefined): Statistics | undefined {
  const average = mean(values);
  if (!values || average === undefined) return undefined;
  let [max, squares] = [-Infinity, 0];
  for (const value of values) {
    if (value > max) max = value;
    squares += (value - average) ** 2;
  }
  let copy: Float64Array | undefined;
  const quantile = (q: number): number => {
    copy ??= values.slice();
    const rank = q * (copy.length - 1);
    const below = select(copy, Math.floor(rank), 0);
    const above = select(copy, Math.ceil(rank), Math.floor(rank));
    return below + (above - below) * (rank % 1);
  };
  return { count: values.length, mean: average, max, standardDeviation: Math.sqrt(squares / values.length), quantile };
}

/**
 * Hoare's selection: rearranges the values from `start` on until the one at `rank` is where sorting would put it. A whole
 * sort would be most of the recommender's work.
 */
function select(values: Float64Array, rank: number, start: number): number {
  for (let low = start, high = values.length - 1; low < high;) {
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
  return values[rank] ?? NaN;
}
