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
  return values?.reduce((sum, value) => sum + value, 0) ?? 0;
}

export function mean(values: Float64Array | undefined): number | undefined {
  return values?.length ? total(values) / values.length : undefined;
}

export function describe(values: Float64Array | undefined): Statistics | undefined {
  const average = mean(values);
  if (!values || average === undefined) return undefined;
  const sorted = values.toSorted();
  const quantile = (q: number): number => {
    const rank = q * (sorted.length - 1);
    const below = sorted[Math.floor(rank)] ?? NaN;
    const above = sorted[Math.ceil(rank)] ?? NaN;
    return below + (above - below) * (rank % 1);
  };
  const squares = values.reduce((sum, value) => sum + (value - average) ** 2, 0);
  return {
    count: values.length,
    mean: average,
    max: quantile(1),
    standardDeviation: Math.sqrt(squares / values.length),
    quantile,
  };
}
