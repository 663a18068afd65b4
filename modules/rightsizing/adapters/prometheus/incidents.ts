// Restarts and OOM kills. The counters are differenced here and not with increase(), which extrapolates, differs
// between stores, and misses whatever happened to a new pod before its first scrape.
import {
  fromExporter,
  inStep,
  METRICS,
  ofContainers,
  type Series,
} from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import {
  containerKey,
  forEachSample,
  merge,
  risesOf,
  samplesOf,
  type LabelledSamples,
  type Merge,
} from '../../../../platform/adapters/prometheus/samples.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { endOf, gridCovering, indexAt, timeAt, type Grid } from '../../../../platform/domain/series.ts';
import type { ContainerSignal, UsageRequest } from '../../domain/sizing/usage-source.ts';
import { CURRENT_REASONS, readKills, REASONS, RESTARTS, type KillCandidate } from './kills.ts';
import { addToContainer, queryFor, type Batch } from './signals.ts';

/**
 * Fills `restarts`, `oomKills` and `oomLimit`, whose grids must have the same step. `oomKills` is 1 for each pod and
 * step with a kill.
 */
export async function readIncidents(batch: Batch, grids: UsageRequest['grids']): Promise<void> {
  const asked = [grids.restarts, grids.oomKills, grids.oomLimit].filter((grid) => grid !== undefined);
  if (!asked[0]) return;
  // One step earlier gives the values that the first step starts from.
  const from = Math.min(...asked.map((one) => timeAt(one, -1)));
  const grid = gridCovering(from, Math.max(...asked.map(endOf)), asked[0].step);
  const add = (signal: ContainerSignal, labels: Labels, byTime: [time: number, value: number][]): void => {
    const own = grids[signal];
    if (!own) return;
    const steps = byTime.map(([time, value]): [number, number] => [indexAt(own, time), value]);
    addToContainer(batch, signal, own, { labels, ...samplesOf(steps.filter(([index]) => index >= 0)) });
  };

  // Few pods have this reason, so naming those of the batch would only make the query longer.
  const reasonsQuery = {
    ...queryFor(batch, inStep('last', fromExporter(REASONS, 'reason="OOMKilled"')), grid),
    selection: { ...batch.members.selection, podPrefixes: undefined },
    expectedSeries: 1,
  };
  const [restarts, oomEvents, reasons] = await Promise.all([
    readIncreases(batch, RESTARTS, fromExporter, grid),
    readIncreases(batch, [METRICS.oomEvents], ([metric = '']) => ofContainers(metric), grid),
    batch.reader.collect(reasonsQuery),
  ]);
  for (const { labels, rises } of restarts.values()) {
    const byTime = [...rises].map(([index, count]): [number, number] => [timeAt(grid, index), count]);
    add('restarts', labels, byTime);
  }
  if (!grids.oomKills && !grids.oomLimit) return;

  const candidates = [...oomEvents.values()].flatMap(({ labels, rises }) =>
    [...rises].map(([index, events]): KillCandidate => ({ labels, time: timeAt(grid, index), events })),
  );
  for (const [key, series] of groupBy(reasons, containerKey)) {
    candidates.push(...suspect(batch, grid, series, restarts.get(key)?.rises ?? new Map<number, number>()));
  }
  const own = candidates.filter(({ labels }) => batch.members.ownerOf(labels, grid.step));
  for (const kills of groupBy(await readKills(batch, own, grid.step), containerKey).values()) {
    const labels = kills[0]?.labels ?? {};
    add(
      'oomKills',
      labels,
      kills.map(({ time }) => [time, 1]),
    );
    add(
      'oomLimit',
      labels,
      kills.flatMap(({ time, limit }): [number, number][] => (limit ? [[time, limit]] : [])),
    );
  }
}

/** The reason stays on a container until its next end, so it is news only where it appears or the container restarts. */
function suspect(
  { members }: Batch,
  grid: Grid,
  series: LabelledSamples[],
  rises: Map<number, number>,
): KillCandidate[] {
  const labels = series[0]?.labels ?? {};
  const steps = new Set<number>();
  forEachSample(merge(series, 'max'), (index, value) => value === 1 && steps.add(index));
  const [first = 0] = steps;
  // It also appears where the store's history begins, or where the store begins to keep the metric.
  const hasEnded = series.some((one) => CURRENT_REASONS.includes(one.labels.__name__ ?? ''));
  const isNews =
    members.isBornAfter(labels, grid.start) ||
    Math.min(...rises.keys()) < first ||
    (hasEnded && members.firstSeen(labels) < timeAt(grid, first));
  return [...steps]
    .filter((index) => index > 0 && (rises.has(index) || !steps.has(index - 1)))
    .map((index) => ({
      labels,
      time: timeAt(grid, index),
      restarts: rises.get(index),
      isFirst: index === first && isNews,
    }));
}

/** For each container whose counter rose after the grid's first step: the steps in which it did, and by how much. */
async function readIncreases(
  batch: Batch,
  metrics: string[],
  seriesOf: (metrics: string[]) => Series,
  grid: Grid,
): Promise<Map<string, { labels: Labels; rises: Map<number, number> }>> {
  const read = async (fold: 'last' | 'min', names: string[]): Promise<LabelledSamples[]> =>
    batch.reader.collect(queryFor(batch, inStep(fold, seriesOf(names)), grid));

  const lasts = [...byContainer(await read('last', metrics), 'max')].filter(([, { values }]) => values.some(Boolean));
  const isNew = ({ labels }: LabelledSamples): boolean => batch.members.isBornAfter(labels, grid.start);
  // Where the store's history begins within the grid, an old pod's count so far is not news.
  const beginsLate = lasts.some(([, samples]) => samples.indexes[0] !== 0 && !isNew(samples));
  const lows = byContainer(
    beginsLate ? (await Promise.all(metrics.map((name) => read('min', [name])))).flat() : [],
    'min',
  );

  return new Map(
    lasts.map(([key, samples]) => {
      const rises = risesOf(samples, isNew(samples) ? 0 : (lows.get(key)?.values[0] ?? 0));
      rises.delete(0);
      return [key, { labels: samples.labels, rises }];
    }),
  );
}

function byContainer(series: LabelledSamples[], how: Merge): Map<string, LabelledSamples> {
  const merged = new Map<string, LabelledSamples>();
  for (const [key, copies] of groupBy(series, containerKey)) {
    merged.set(key, { ...merge(copies, how), labels: copies[0]?.labels ?? {} });
  }
  return merged;
}
