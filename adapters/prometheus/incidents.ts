// Restarts and OOM kills. The counters are differenced here and not with increase(), which extrapolates, differs
// between stores, and misses whatever happened to a new pod before its first scrape.
import { groupBy } from '../../domain/collections.ts';
import { timeAt, type Grid } from '../../domain/rightsizing/series.ts';
import { fromExporter, inStep, METRICS, ofContainers, type Series } from './promql.ts';
import { forEachSample, merge, type LabelledSamples, type Merge } from './samples.ts';
import { addToContainer, containerKey, queryFor, type Batch } from './signals.ts';

const RESTARTS = [METRICS.restarts, METRICS.initRestarts];
/** A container that is never restarted, as in many Jobs, has only a current reason and no last one. */
const REASONS = [METRICS.lastTerminatedReason, METRICS.initLastTerminatedReason, METRICS.terminatedReason];

/** Fills the signals `restarts` and `oomKills`. The latter is 1 for each pod and step with a kill. */
export async function readIncidents(batch: Batch, grid: Grid): Promise<void> {
  const oomReasons = inStep('last', fromExporter(REASONS, 'reason="OOMKilled"'));
  const [restarts, oomEvents, reasons] = await Promise.all([
    readIncreases(batch, RESTARTS, fromExporter, grid),
    readIncreases(batch, [METRICS.oomEvents], ([metric = '']) => ofContainers(metric), grid),
    batch.reader.collect(queryFor(batch, oomReasons, grid)),
  ]);
  for (const samples of restarts.values()) addToContainer(batch, 'restarts', grid, samples);

  const kills = [...oomEvents.values()];
  for (const [key, reason] of byContainer(reasons, 'max')) {
    // The reason stays on a pod for life. It counts only if the pod restarted, or was created, within the grid.
    const isNew = batch.members.isBornAfter(reason.labels, timeAt(grid, -1));
    const since = isNew ? 0 : (restarts.get(key)?.indexes[0] ?? Infinity);
    const index = reason.indexes.find((candidate, at) => candidate >= since && reason.values[at] === 1);
    if (index !== undefined)
      kills.push({ labels: reason.labels, indexes: Uint32Array.of(index), values: Float64Array.of(1) });
  }
  for (const samples of byContainer(kills, 'min').values()) {
    addToContainer(batch, 'oomKills', grid, { ...samples, values: samples.values.map(() => 1) });
  }
}

/** For each container whose counter rose: the steps in which it did, and by how much. */
async function readIncreases(
  batch: Batch,
  metrics: string[],
  seriesOf: (metrics: string[]) => Series,
  grid: Grid,
): Promise<Map<string, LabelledSamples>> {
  // One step earlier gives the value that the first step starts from.
  const extended = { ...grid, start: timeAt(grid, -1), length: grid.length + 1 };
  const read = async (fold: 'last' | 'min', names: string[]): Promise<LabelledSamples[]> =>
    batch.reader.collect(queryFor(batch, inStep(fold, seriesOf(names)), extended));

  const lasts = [...byContainer(await read('last', metrics), 'max')].filter(([, { values }]) => values.some(Boolean));
  const isNew = ({ labels }: LabelledSamples): boolean => batch.members.isBornAfter(labels, extended.start);
  // Where the store's history begins within the grid, an old pod's count so far is not news.
  const beginsLate = lasts.some(([, samples]) => samples.indexes[0] !== 0 && !isNew(samples));
  const lows = byContainer(
    beginsLate ? (await Promise.all(metrics.map((name) => read('min', [name])))).flat() : [],
    'min',
  );

  const increases = new Map<string, LabelledSamples>();
  for (const [key, samples] of lasts) {
    const rises = risesOf(samples, isNew(samples) ? 0 : (lows.get(key)?.values[0] ?? 0));
    if (rises.indexes.length > 0) increases.set(key, rises);
  }
  return increases;
}

/** The result's indexes are those of the grid without its extra first step. */
function risesOf(counter: LabelledSamples, initial: number): LabelledSamples {
  const rises = new Map<number, number>();
  let previous = initial;
  forEachSample(counter, (index, value) => {
    // A lower value is a new pod or container of the same name, which counts from zero.
    const rise = value < previous ? value : value - previous;
    if (rise > 0 && index > 0) rises.set(index - 1, rise);
    previous = value;
  });
  return { labels: counter.labels, indexes: Uint32Array.from(rises.keys()), values: Float64Array.from(rises.values()) };
}

function byContainer(series: LabelledSamples[], how: Merge): Map<string, LabelledSamples> {
  const merged = new Map<string, LabelledSamples>();
  for (const [key, copies] of groupBy(series, containerKey)) {
    merged.set(key, { ...merge(copies, how), labels: copies[0]?.labels ?? {} });
  }
  return merged;
}
