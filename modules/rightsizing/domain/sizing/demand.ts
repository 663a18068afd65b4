// What one resource of one container calls for, going by its usage alone. The plan decides what becomes of that.
import type { ResourceDemand, ResourceName, SizingStrategy } from '../../../../generated/models.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { formatDuration } from '../../../../platform/domain/time.ts';
import { RESOURCE_RULES } from '../planning/draft.ts';
import { estimateAdaptively } from './adaptive.ts';
import { estimateByPercentile, type Estimate, type Observed } from './estimate.ts';
import type { Evidence } from './evidence.ts';
import { strategyOf, type ProfileRules } from './profiles.ts';

const ESTIMATORS: Record<SizingStrategy, typeof estimateByPercentile> = {
  percentile: estimateByPercentile,
  adaptive: estimateAdaptively,
};

/** An hour's worth. With fewer samples a value may rise, but not fall. */
export const SAMPLES_TO_SHRINK = 12;
/** The usage of a starved container is capped by what it was given, so it grows from that instead. */
const STARVED_GROWTH = 1.2;
/** Passing a memory request costs nothing and passing a limit kills, so a limit gets this many times the margin. */
const LIMIT_MARGINS = 3.5;

/** In millicores or bytes. */
export interface Need extends Estimate {
  request: number;
  limit: number;
}

export function needOf(observed: Observed, resource: ResourceName, rules: ProfileRules): Need {
  const estimate = ESTIMATORS[strategyOf(rules)](observed, resource, rules);
  const { base, margin, growth = 0, roundTo = RESOURCE_RULES[resource].roundTo } = estimate;
  const request = Math.max(roundTo, roundUp(base * (1 + margin) + growth, roundTo));
  const { max } = observed.statistics;
  const limit =
    resource === 'cpu'
      ? max * (1 + rules.cpu.margin)
      : max * (1 + LIMIT_MARGINS * Math.max(margin, rules.memory.margin)) + growth;
  return { ...estimate, request, limit: Math.max(request, roundUp(limit, roundTo)) };
}

export function demandOf(evidence: Evidence, resource: ResourceName, need: Need | undefined): ResourceDemand {
  const statistics = evidence.statistics[resource];
  const { request, limit } = cureOf(evidence, resource, need);
  const print = (amount: number | undefined, step = 1): string | undefined =>
    formatOptionalQuantity(amount && roundUp(amount, step), resource);
  const { roundTo } = RESOURCE_RULES[resource];
  return {
    request: print(need?.request),
    limit: print(need?.limit),
    peak: print(statistics?.max),
    history: formatDuration(evidence.observedTime[resource]),
    sparse: statistics && statistics.count < SAMPLES_TO_SHRINK && !evidence.hasRepeated ? true : undefined,
    starved: (request ?? limit) ? { request: print(request, roundTo), limit: print(limit, roundTo) } : undefined,
  };
}

/** From the values under which it starved, and not from today's, so that one incident causes one raise. */
function cureOf(
  { starvedAt, flags }: Evidence,
  resource: ResourceName,
  need: Need | undefined,
): { request?: number; limit?: number } {
  const grown = (amount: number | undefined): number | undefined => amount && amount * STARVED_GROWTH;
  const limit = grown(starvedAt[resource]?.limit);
  if (resource === 'cpu') return { request: grown(starvedAt.cpu?.request), limit };
  // A kill far above every sample was a burst, or the node's doing. The limit takes that; the request follows the samples.
  return { request: flags.includes('oom-killed') && need ? Math.min(limit ?? Infinity, need.limit) : undefined, limit };
}
