// How often, and since when, a cluster's memory usage has been sampled.
import type { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import {
  countBy,
  inStep,
  LONGEST_SCRAPE_INTERVAL,
  METRICS,
  ofContainers,
} from '../../../platform/adapters/prometheus/promql.ts';
import { Reader } from '../../../platform/adapters/prometheus/reader.ts';
import { select, type Selection } from '../../../platform/adapters/prometheus/selection.ts';
import { maxBy } from '../../../platform/domain/collections.ts';
import type { Matcher } from '../../../platform/domain/matchers.ts';
import { gridCovering, timeAt, type Grid } from '../../../platform/domain/series.ts';
import { describe } from '../../../platform/domain/statistics.ts';
import { alignUp, HOUR } from '../../../platform/domain/time.ts';
import { SURVEY_SPAN } from '../domain/readiness/survey.ts';

const MEMORY = ofContainers(METRICS.memory);
/** Reading all of a window would cost as much as a run. */
const PROBES = 28;

/** The median gap between the raw samples of the container that has most. A count alone would misjudge a new store. */
export async function measureScrapeInterval(
  client: PrometheusClient,
  selection: Selection,
  moment: { until: number; signal: AbortSignal },
): Promise<number | undefined> {
  const grid = { start: moment.until, step: SURVEY_SPAN, length: 1 };
  const [best] = await Reader.use(client, moment, (reader) =>
    reader.collect({
      expression: (part, step) => `topk(1, ${inStep('count', MEMORY)(part, step)})`,
      selection,
      grid,
      expectedSeries: 1,
    }),
  );
  if (!best) return undefined;
  const own = ['namespace', 'pod', 'container'].map((label): Matcher => ({
    label,
    operator: '=',
    value: best.labels[label] ?? '',
  }));
  const raw = `${select(METRICS.memory, { cluster: [...selection.cluster, ...own] })}[${SURVEY_SPAN}s]`;
  const series = await client.inTurn(() => client.query(raw, grid, moment.signal));
  const times = maxBy(series, (one) => one.times.length)?.times ?? [];
  return describe(Float64Array.from(times.slice(1), (time, index) => time - (times[index] ?? NaN)))?.quantile(0.5);
}

/** To within five minutes, and no further back than a little beyond `window`. */
export async function findOldestSample(
  reader: Reader,
  selection: Selection,
  window: number,
): Promise<number | undefined> {
  const { until } = reader;
  const firstWithSamples = async (grid: Grid, span: number): Promise<number | undefined> => {
    const expression = (part: Selection): string => countBy([], inStep('last', MEMORY))(part, span);
    const parts = await reader.collect({ expression, selection, grid, expectedSeries: 1 });
    const first = Math.min(...parts.map(({ indexes }) => indexes[0] ?? Infinity));
    return parts.length > 0 ? Math.min(timeAt(grid, first), until) : undefined;
  };
  const stride = alignUp(window / PROBES, HOUR);
  const coarse = await firstWithSamples(gridCovering(until - window - stride, until, stride), HOUR);
  if (coarse === undefined || coarse <= until - window) return coarse;
  const fine = gridCovering(coarse - stride, coarse, LONGEST_SCRAPE_INTERVAL);
  return (await firstWithSamples(fine, LONGEST_SCRAPE_INTERVAL)) ?? coarse;
}
