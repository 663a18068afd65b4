import type { ResourceName, RiskFlag, SizingStrategy } from '../../generated/models.ts';
import { maxBy } from '../collections.ts';
import { formatQuantity, MIB } from '../quantity.ts';
import { roundUp } from '../rounding.ts';
import { estimateAdaptively } from './adaptive.ts';
import { estimateByPercentile, statisticOf, type Estimate } from './estimate.ts';
import type { Evidence } from './evidence.ts';
import { heapNeeds, type HeapNeeds } from './jvm-heap.ts';
import { strategyOf, type ProfileRules, type Settings } from './profiles.ts';

const ESTIMATORS: Record<SizingStrategy, typeof estimateByPercentile> = {
  percentile: estimateByPercentile,
  adaptive: estimateAdaptively,
};

export const RESOURCE_RULES: Record<ResourceName, { minimum: number; roundTo: number; starvedFlag: RiskFlag }> = {
  cpu: { minimum: 10, roundTo: 5, starvedFlag: 'throttled' },
  memory: { minimum: 32 * MIB, roundTo: 4 * MIB, starvedFlag: 'oom-killed' },
};

/** The usage of a starved container is capped by what it was given, so it grows from that instead. */
export const STARVED_GROWTH = 1.2;
/** An hour's worth. With fewer samples a value may rise, but not fall. */
export const SAMPLES_TO_SHRINK = 12;

/** The decision for one resource of one container. Amounts are millicores or bytes. */
export interface Sizing extends Omit<Estimate, 'base'> {
  resource: ResourceName;
  current: { request?: number; limit?: number };
  request?: number;
  data: 'none' | 'too-little' | 'enough';
  /** Throttled, for CPU; OOM-killed, for memory. */
  starved: boolean;
  base?: number;
  notes: string[];
  heap?: HeapNeeds;
}

interface Candidate {
  amount: number;
  note?: string;
}

export function sizeRequest(
  evidence: Evidence,
  resource: ResourceName,
  settings: Settings,
  rules: ProfileRules,
): Sizing {
  const { container, flags, jvm } = evidence;
  const statistics = evidence.statistics[resource];
  const current = { request: container.requests[resource], limit: container.limits[resource] };
  const common = { resource, current, starved: flags.includes(RESOURCE_RULES[resource].starvedFlag) };
  if (!statistics) {
    const rule = { statistic: statisticOf(resource, rules), margin: rules[resource].margin };
    return { ...common, ...rule, request: current.request, data: 'none', notes: ['kept current: no data'] };
  }

  const estimate = ESTIMATORS[strategyOf(rules)]({ history: evidence.history[resource], statistics }, resource, rules);
  const { base, margin, growth = 0 } = estimate;
  const heap =
    resource === 'memory' && jvm
      ? heapNeeds(jvm, { peak: base, limit: current.limit }, settings.memoryLimitEqualsRequest)
      : undefined;
  const data = statistics.count < SAMPLES_TO_SHRINK ? 'too-little' : 'enough';
  return decide({ ...common, ...estimate, data, notes: [], heap }, base * (1 + margin) + growth);
}

function decide(sizing: Sizing, byUsage: number): Sizing {
  const { resource, current } = sizing;
  const { minimum, roundTo, starvedFlag } = RESOURCE_RULES[resource];
  const candidates: Candidate[] = [
    { amount: byUsage },
    { amount: minimum, note: `raised: minimum ${formatQuantity(minimum, resource)}` },
    { amount: sizing.heap?.minRequest ?? 0, note: 'raised: JVM heap' },
  ];
  if (sizing.starved) {
    // An OOM kill happens at the limit; throttling is fairly shared out by request.
    const given = Math.max(current.request ?? 0, resource === 'memory' ? (current.limit ?? 0) : 0);
    candidates.push({ amount: given * STARVED_GROWTH, note: `raised: ${starvedFlag}` });
  }
  const winner = maxBy(candidates, ({ amount }) => amount) ?? { amount: byUsage };
  const request = roundUp(winner.amount, roundTo);

  if (sizing.data === 'too-little' && request < (current.request ?? 0)) {
    return { ...sizing, request: current.request, notes: ['kept current: too little data'] };
  }
  const notes = [winner.note, sizing.data === 'too-little' ? 'too little data' : undefined];
  return { ...sizing, request, notes: notes.filter((note) => note !== undefined) };
}
