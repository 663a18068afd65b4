// Series that describe objects change rarely. For those it is enough to know when each was seen, and its last value.
import { gridCovering, timeAt, type Grid } from '../../domain/series.ts';
import { HOUR } from '../../domain/time.ts';
import { current, inStep, LONGEST_SCRAPE_INTERVAL, type Expression, type Series } from './promql.ts';
import type { Query, Reader } from './reader.ts';
import type { Labels } from './replies.ts';
import { seriesKey } from './selection.ts';

/** Long enough to include the last run of a daily job. */
export const LOOKBACK = 25 * HOUR;

export interface ObservedSeries {
  labels: Labels;
  /** The times of the first and the last step in which the series had a sample. */
  first: number;
  last: number;
  value: number;
}

export function lookbackGrid(until: number): Grid {
  return gridCovering(until - LOOKBACK + HOUR, until, HOUR);
}

/** For a query that every run makes. */
export function overLookback(until: number): Pick<Query, 'grid' | 'history'> {
  return { grid: lookbackGrid(until), history: { keepFor: LOOKBACK } };
}

export async function readObservedSeries(reader: Reader, query: Query): Promise<ObservedSeries[]> {
  const observed = new Map<string, ObservedSeries>();
  await reader.stream(query, (series) => {
    for (const { labels, indexes, values } of series) {
      const [first, last] = [timeAt(query.grid, indexes[0] ?? 0), timeAt(query.grid, indexes.at(-1) ?? 0)];
      record(observed, { labels, first, last, value: values.at(-1) ?? NaN });
    }
  });
  return [...observed.values()];
}

/** For a query over a profile's window. */
export function overWindow(until: number, window: number): Pick<Query, 'grid' | 'history'> {
  return { grid: gridCovering(until - window, until, HOUR), history: {} };
}

/** An hourly step only proves that the series was there at some time after the hour began. */
export function atTheLeast<T extends { last: number }>(hourly: T, until: number): T {
  return { ...hourly, last: Math.min(hourly.last, until) - HOUR };
}

/** The series of the lookback, with `last` fine enough to tell the pods that exist now from those just replaced. */
export async function readRecent(
  reader: Reader,
  series: Series,
  { selection, expectedSeries }: Pick<Query, 'selection' | 'expectedSeries'>,
  aggregate = (expression: Expression): Expression => expression,
): Promise<ObservedSeries[]> {
  const { until } = reader;
  const lastHour = gridCovering(until - HOUR + 1, until, LONGEST_SCRAPE_INTERVAL);
  const [hourly, fine] = await Promise.all([
    readObservedSeries(reader, {
      expression: aggregate(inStep('last', series)),
      selection,
      ...overLookback(until),
      expectedSeries,
    }),
    readObservedSeries(reader, { expression: aggregate(current(series)), selection, grid: lastHour, expectedSeries }),
  ]);
  const observed = new Map<string, ObservedSeries>();
  for (const series of hourly) record(observed, atTheLeast(series, until));
  for (const series of fine) record(observed, series);
  return [...observed.values()];
}

export function lastSeen(seen: readonly { last: number }[]): number {
  return seen.reduce((latest, { last }) => Math.max(latest, last), -Infinity);
}

/** Those that were seen last. */
export function newest<T extends { last: number }>(seen: readonly T[]): T[] {
  const last = lastSeen(seen);
  return seen.filter((one) => one.last === last);
}

export function named(observed: readonly ObservedSeries[], ...metrics: string[]): ObservedSeries[] {
  return observed.filter(({ labels }) => metrics.includes(labels.__name__ ?? ''));
}

function record(observed: Map<string, ObservedSeries>, series: ObservedSeries): void {
  const key = seriesKey(series.labels);
  const known = observed.get(key) ?? series;
  observed.set(key, {
    ...(series.last > known.last ? series : known),
    first: Math.min(known.first, series.first),
  });
}
