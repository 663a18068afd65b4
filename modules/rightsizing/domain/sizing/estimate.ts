// What usage alone calls for. The plan's rules come after it, whatever the strategy.
import type { ResourceName } from '../../../../generated/models.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import type { Statistics } from '../../../../platform/domain/statistics.ts';
import { formatDuration } from '../../../../platform/domain/time.ts';
import { lastOf, peakOf, type History } from './history.ts';
import type { ProfileRules } from './profiles.ts';

/** The need is `base` x (1 + `margin`) + `growth`, in millicores or bytes. */
export interface Estimate {
  /** What `base` measures. */
  statistic: string;
  base: number;
  margin: number;
  growth?: number;
  burstiness?: number;
  /** In place of the resource's usual step. */
  roundTo?: number;
}

/** One resource of one container. */
export interface Observed {
  history: History;
  statistics: Statistics;
}

export function estimateByPercentile(observed: Observed, resource: ResourceName, rules: ProfileRules): Estimate {
  const { percentile, margin } = rules[resource];
  const base = resource === 'cpu' ? observed.statistics.quantile(percentile) : memoryBase(observed, rules);
  return { statistic: statisticOf(resource, rules), base, margin };
}

export function statisticOf(resource: ResourceName, rules: ProfileRules): string {
  const name = percentileName(rules[resource].percentile);
  if (resource === 'cpu') return name;
  return `max(${name},${rules.peakWindow === undefined ? 'peak' : `peak[${formatDuration(rules.peakWindow)}]`})`;
}

export function percentileName(percentile: number): string {
  return `p${round(percentile * 100, 2)}`;
}

function memoryBase({ history, statistics }: Observed, { peakWindow, memory }: ProfileRules): number {
  // If the container did not run in the peak window, an older peak is all that there is to go by.
  const recentPeak = peakWindow === undefined ? undefined : peakOf(lastOf(history, peakWindow));
  return recentPeak === undefined ? statistics.max : Math.max(statistics.quantile(memory.percentile), recentPeak);
}
