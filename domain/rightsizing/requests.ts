import type { ResourceName, RiskFlag } from '../../generated/models.ts';
import { maxBy } from '../collections.ts';
import { AMOUNT_PER_UNIT, formatQuantity, MIB } from '../quantity.ts';
import { round, roundUp } from '../rounding.ts';
import { formatDuration } from '../time.ts';
import type { Evidence } from './evidence.ts';
import { heapNeeds, type HeapNeeds } from './jvm-heap.ts';
import type { ProfileRules, Settings } from './profiles.ts';
import { endOf } from './series.ts';
import { describe } from './statistics.ts';

export const RESOURCE_RULES: Record<ResourceName, { minimum: number; roundTo: number; starvedFlag: RiskFlag }> = {
  cpu: { minimum: 10, roundTo: 5, starvedFlag: 'throttled' },
  memory: { minimum: 32 * MIB, roundTo: 4 * MIB, starvedFlag: 'oom-killed' },
};

/** The usage of a starved container is capped by what it was given, so it grows from that instead. */
export const STARVED_GROWTH = 1.2;
/** An hour's worth. With fewer samples a value may rise, but not fall. */
const SAMPLES_TO_SHRINK = 12;

/** The decision for one resource of one container. Amounts are millicores or bytes. */
export interface Sizing {
  resource: ResourceName;
  current: { request?: number; limit?: number };
  request?: number;
  data: 'none' | 'too-little' | 'enough';
  /** Throttled, for CPU; OOM-killed, for memory. */
  starved: boolean;
  statistic: string;
  base?: number;
  margin: number;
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
  const { percentile, margin } = rules[resource];
  const statistics = evidence.statistics[resource];
  const current = { request: container.requests[resource], limit: container.limits[resource] };
  const starved = flags.includes(RESOURCE_RULES[resource].starvedFlag);
  const percentileName = `p${round(percentile * 100, 2)}`;
  const peakName = rules.peakWindow === undefined ? 'peak' : `peak[${formatDuration(rules.peakWindow)}]`;
  const statistic = resource === 'cpu' ? percentileName : `max(${percentileName},${peakName})`;
  const common = { resource, current, starved, statistic, margin };
  if (!statistics) {
    return { ...common, request: current.request, data: 'none', notes: ['kept current: no data'] };
  }

  const peak = resource === 'memory' ? (recentPeak(evidence, rules) ?? statistics.max) : 0;
  const base = Math.max(statistics.quantile(percentile), peak);
  const heap =
    resource === 'memory' && jvm
      ? heapNeeds(jvm, { peak: base, limit: current.limit }, settings.memoryLimitEqualsRequest)
      : undefined;
  const sizing: Sizing = {
    ...common,
    data: statistics.count < SAMPLES_TO_SHRINK ? 'too-little' : 'enough',
    base,
    notes: [],
    heap,
  };
  return decide(sizing, base * (1 + margin));
}

/** Undefined if the container did not run in the peak window. An older peak is then all that there is to go by. */
function recentPeak({ usage: { memory } }: Evidence, { peakWindow }: ProfileRules): number | undefined {
  if (!memory || peakWindow === undefined) return undefined;
  const recent = describe(memory.values('max', endOf(memory.grid) - peakWindow));
  return recent && recent.max * AMOUNT_PER_UNIT.memory;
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
