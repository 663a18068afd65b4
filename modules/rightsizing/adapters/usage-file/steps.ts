// Puts a series' rows onto the steps of a grid.
import type { ResourceName } from '../../../../generated/models.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { indexAt, type Grid, type PodSeries } from '../../../../platform/domain/series.ts';
import type { Series } from './usage-file.ts';

/** Rows are never exactly on time. One that is this many intervals after the row before follows a gap. */
const GAP_FROM = 1.5;

export function timesUntil({ samples: { times } }: Series, until: number): Float64Array {
  return times.subarray(0, 1 + times.findLastIndex((time) => time <= until));
}

/** The usual time between two rows. Undefined where most rows do not keep to one. */
export function intervalOf(series: Series, until: number): number | undefined {
  const times = timesUntil(series, until);
  const spacings = times.subarray(1).map((time, index) => time - (times[index] ?? NaN));
  const median = spacings.sort()[Math.floor((spacings.length - 1) / 2)] ?? 0;
  const usual = spacings.filter((spacing) => spacing > median / GAP_FROM && spacing < median * GAP_FROM).length;
  return usual >= 2 && usual > spacings.length / 2 ? median : undefined;
}

/** Adds a series as one pod: in each step, the mean of its CPU or the peak of its memory. */
export function addUsage(target: PodSeries, series: Series, resource: ResourceName, until: number): void {
  const { grid } = target;
  const folded = new Float64Array(grid.length);
  const counts = new Uint32Array(grid.length);
  const values = series.samples[resource];
  forEachStep(series, grid, until, (step, row) => {
    const value = values[row] ?? NaN;
    if (Number.isNaN(value)) return;
    const before = folded[step] ?? 0;
    folded[step] = resource === 'cpu' ? before + value : Math.max(before, value);
    counts[step] = (counts[step] ?? 0) + 1;
  });
  counts.forEach((count, step) => {
    if (count > 0) target.add(step, (folded[step] ?? NaN) / (resource === 'cpu' ? count : 1));
  });
}

/** A workload's containers are one pod, which ran wherever any of them has a row. */
export function addLifetime(target: PodSeries, containers: readonly Series[], until: number): void {
  for (const series of containers) {
    forEachStep(series, target.grid, until, (step) => {
      if (target.podsAt(step) === 0) target.add(step, 1);
    });
  }
}

/** Where rows are further apart than steps, each stands for the time since the row before. */
function forEachStep(series: Series, grid: Grid, until: number, visit: (step: number, row: number) => void): void {
  // A CronJob's rows may be its runs, with no pod in between.
  const interval = traitsOf(series.identity.kind).runsToCompletion ? 0 : (intervalOf(series, until) ?? 0);
  const reach = interval > grid.step ? interval * GAP_FROM : 0;
  let previous = -Infinity;
  timesUntil(series, until).forEach((time, row) => {
    const own = indexAt(grid, time);
    const first = time - previous < reach ? Math.min(indexAt(grid, previous) + 1, own) : own;
    for (let step = Math.max(first, 0); step <= Math.min(own, grid.length - 1); step++) visit(step, row);
    previous = time;
  });
}
