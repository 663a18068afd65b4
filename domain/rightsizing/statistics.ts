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
  for (const value of values ?? []) sum += value;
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
  // Sorting is most of the recommender's work, and a peak needs none.
  let sorted: Float64Array | undefined;
  const quantile = (q: number): number => {
    sorted ??= values.toSorted();
    const rank = q * (sorted.length - 1);
    const below = sorted[Math.floor(rank)] ?? NaN;
    const above = sorted[Math.ceil(rank)] ?? NaN;
    return below + (above - below) * (rank % 1);
  };
  return { count: values.length, mean: average, max, standardDeviation: Math.sqrt(squares / values.length), quantile };
}
