// Turns stored sums into the charts of the API.
import type {
  NodeCostPoint,
  NodeCostStep,
  RealizedPoint,
  RealizedSavings,
  RealizedStep,
  ReleasedRequests,
} from '../../../../generated/models.ts';
import { groupBy, sumOf } from '../../../../platform/domain/collections.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, formatTime, HOUR } from '../../../../platform/domain/time.ts';
import { savingsOf } from '../../../rightsizing/domain/sizing/savings.ts';
import type { Figures } from './day.ts';
import { bucketsOf, bucketStart, hoursInCommon } from './ranges.ts';

/** How some of a cluster's workloads stand. `cpuCores` and `memoryBytes` are of the last computed hour. */
export interface ClusterTotal extends ReleasedRequests {
  cluster: string;
  /** False once the cluster is deleted. What it saved still counts, but no more is computed. */
  isLive: boolean;
  since: number | null;
  dueFrom: number;
  computedThrough: number;
  cpuUSD: number;
  memoryUSD: number;
}

/** The sums of one cluster in one bucket. */
export interface BucketFigures extends Figures {
  cluster: string;
  time: number;
}

export interface Reading {
  time: number;
  value: number;
}

export type NodeReadings = Record<Exclude<keyof NodeCostPoint, 'time' | 'released'>, readonly Reading[]>;

export function firstHourOf(totals: readonly ClusterTotal[]): number | undefined {
  const hours = totals.flatMap(({ since }) => since ?? []);
  return hours.length > 0 ? Math.min(...hours) : undefined;
}

/** Where nothing was ever applied, there is nothing to wait for. */
export function computedThrough(totals: readonly ClusterTotal[], now: number): number {
  return Math.min(alignDown(now, HOUR), ...totals.filter(({ isLive }) => isLive).map(({ dueFrom }) => dueFrom));
}

export function describeRealized(
  { totals, figures }: { totals: readonly ClusterTotal[]; figures: readonly BucketFigures[] },
  range: TimeRange & { step: RealizedStep },
  now: number,
): RealizedSavings {
  const since = firstHourOf(totals);
  const reached = new Map(totals.map((one) => [one.cluster, one.isLive ? one.computedThrough : alignDown(now, HOUR)]));
  const byBucket = groupBy(figures, ({ time }) => time);
  const points = bucketsOf(range, range.step).map((bucket): RealizedPoint => {
    const parts = byBucket.get(bucket.from) ?? [];
    // Each cluster over its own hours, so that one whose store is down does not thin out the others.
    const means = parts.map(({ cluster, cpuCoreHours, memoryByteHours }) => {
      const hours = Math.max(1, hoursInCommon(bucket, range, { to: reached.get(cluster) }));
      return { cpuCores: cpuCoreHours / hours, memoryBytes: memoryByteHours / hours };
    });
    return { time: formatTime(bucket.from), ...amountOf(parts), released: addReleased(means) };
  });
  return {
    since: since === undefined ? undefined : formatTime(since),
    computedThrough: formatTime(computedThrough(totals, now)),
    from: formatTime(range.from),
    to: formatTime(range.to),
    step: range.step,
    total: amountOf(totals),
    inRange: amountOf(figures),
    releasedNow: addReleased(totals.filter(({ isLive }) => isLive)),
    points,
    coverage: {
      workloadHours: sumOf(figures, (one) => one.workloadHours),
      replicasFromRecommendations: sumOf(figures, (one) => one.replicasFromRecommendations),
      withoutReplicas: sumOf(figures, (one) => one.withoutReplicas),
      defaultPricing: sumOf(figures, (one) => one.defaultPricing),
    },
  };
}

/** `released` has the hours in which anything was, and is computed up to `through`. */
export function nodeCostPoints(
  readings: NodeReadings,
  released: { hours: readonly (ReleasedRequests & { time: number })[]; through: number },
  range: TimeRange & { step: NodeCostStep },
): NodeCostPoint[] {
  const inBuckets = <T extends { time: number }>(items: readonly T[]): Map<number, T[]> =>
    groupBy(items, ({ time }) => bucketStart(time, range.step));
  const meanOf = (all: readonly Reading[]): ((bucket: TimeRange) => number | undefined) => {
    const grouped = inBuckets(all);
    return ({ from }) => {
      const own = grouped.get(from);
      return own && round(sumOf(own, ({ value }) => value) / own.length, 4);
    };
  };
  const [cost, nodes] = [meanOf(readings.nodeCostUSDPerHour), meanOf(readings.nodes)];
  const [cpu, memory] = [meanOf(readings.cpuRequestedRatio), meanOf(readings.memoryRequestedRatio)];
  const hours = inBuckets(released.hours);
  return bucketsOf(range, range.step).map((bucket) => ({
    time: formatTime(bucket.from),
    nodeCostUSDPerHour: cost(bucket),
    nodes: nodes(bucket),
    cpuRequestedRatio: cpu(bucket),
    memoryRequestedRatio: memory(bucket),
    released: addReleased(hours.get(bucket.from) ?? [], Math.max(1, hoursInCommon(bucket, { to: released.through }))),
  }));
}

export function amountOf(parts: readonly Pick<Figures, 'cpuUSD' | 'memoryUSD'>[]): RealizedSavings['total'] {
  return savingsOf(
    sumOf(parts, ({ cpuUSD }) => cpuUSD),
    sumOf(parts, ({ memoryUSD }) => memoryUSD),
  );
}

function addReleased(parts: readonly ReleasedRequests[], overHours = 1): ReleasedRequests {
  return {
    cpuCores: round(sumOf(parts, ({ cpuCores }) => cpuCores) / overHours, 3),
    memoryBytes: round(sumOf(parts, ({ memoryBytes }) => memoryBytes) / overHours, 0),
  };
}
