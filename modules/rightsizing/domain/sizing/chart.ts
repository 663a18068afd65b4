import type { ContainerSeries, Point, ResourceName, WorkloadRecommendation } from '../../../../generated/models.ts';
import { compareText, unique } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { timeAt, type Fold, type Grid, type PodSeries } from '../../../../platform/domain/series.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, alignUp, parseTime } from '../../../../platform/domain/time.ts';
import type { UsageRequest, WorkloadUsage } from './usage-source.ts';

export interface Chart {
  resource: ResourceName;
  /** The multiples of the step that lie within the range and are not in the future. */
  grid: Grid;
}

export function chartOf(resource: ResourceName, { from, to }: TimeRange, step: number, now: number): Chart {
  const start = alignUp(from, step);
  const end = Math.min(alignDown(now, step), alignUp(to, step) - step);
  return { resource, grid: { start, step, length: Math.max(0, (end - start) / step + 1) } };
}

export function gridsOfChart({ resource, grid }: Chart): UsageRequest['grids'] {
  return grid.length > 0 ? { [resource]: grid, [`${resource}Request`]: grid, [`${resource}Limit`]: grid } : {};
}

/** `history` is oldest first, and includes the last recommendation before the chart begins. */
export function drawChart(
  chart: Chart,
  usage: WorkloadUsage,
  history: readonly WorkloadRecommendation[],
): ContainerSeries[] {
  const { resource } = chart;
  const recommended = history.at(-1)?.containers.map(({ name }) => name) ?? [];
  const used = [...usage.containers].filter(([, signals]) => signals[resource]).map(([name]) => name);
  return unique([...recommended, ...used])
    .sort(compareText)
    .map((name): ContainerSeries => {
      const signals = usage.containers.get(name) ?? {};
      return {
        name,
        usage: pointsOf(chart, signals[resource], 'max'),
        usageAvg: pointsOf(chart, signals[resource], 'mean'),
        request: pointsOf(chart, signals[`${resource}Request`], 'max'),
        limit: pointsOf(chart, signals[`${resource}Limit`], 'max'),
        recommendation: recommendedPoints(chart, name, history),
      };
    });
}

function draw({ grid }: Chart, valueAt: (index: number) => number): Point[] {
  const points: Point[] = [];
  for (let index = 0; index < grid.length; index++) {
    const value = valueAt(index);
    if (!Number.isNaN(value)) points.push([timeAt(grid, index), value]);
  }
  return points;
}

function pointsOf(chart: Chart, series: PodSeries | undefined, fold: Fold): Point[] {
  return series ? draw(chart, (index) => series.valueAt(index, fold)) : [];
}

function recommendedPoints(chart: Chart, container: string, history: readonly WorkloadRecommendation[]): Point[] {
  const { resource, grid } = chart;
  const changes = history.map(({ generatedAt, containers }) => {
    const request = containers.find(({ name }) => name === container)?.recommended.requests?.[resource] ?? '';
    const value = (parseQuantity(request, resource) ?? NaN) / AMOUNT_PER_UNIT[resource];
    return { time: parseTime(generatedAt), value };
  });
  return draw(chart, (index) => changes.findLast(({ time }) => time < timeAt(grid, index + 1))?.value ?? NaN);
}
