// A recommendation's explanation in sentences, for the command line and the console alike.
import type {
  ConfidenceFactors,
  ContainerRecommendation,
  HPACoordination,
  JVMExplanation,
  ResourceExplanation,
  ResourceName,
  RiskFlag,
  StartupCPU,
  WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { amountIn } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { DAY, HOUR, parseDuration } from '../../../../platform/domain/time.ts';
import { HPA_OBSTACLES } from '../planning/autoscaler.ts';
import { change, percent, readable } from './amounts.ts';

export const RISKS: Record<RiskFlag, string> = {
  throttled: 'CPU was throttled this week.',
  'oom-killed': 'It was killed for lack of memory this week.',
  restarting: 'It restarted three times or more this week. Find out why before changing it.',
  'hpa-coupled': "An autoscaler's target is a share of the request.",
  sidecar: 'A container may be injected, and then is not sized in the workload itself.',
  'short-lived': 'It runs only part of the time, so peaks may have gone unseen.',
  'low-confidence': 'There is too little data to rely on yet.',
  'jvm-fixed-heap': 'The heap is set by a flag, and memory must stay above it.',
  'node-limited': 'It needs more than its nodes have room for.',
  'policy-limited': 'It needs more than the policy allows.',
};

const NOTES: Record<string, string> = {
  'raised: throttled':
    'It was throttled, so its usage understates its need, and the request grows from what it had then.',
  'raised: oom-killed':
    'It ran out of memory, so its usage understates its need, and the request grows from what it had then.',
  'raised: JVM heap': "The runtime's heap needs more than that, so the request is raised.",
  'raised: the margin of a limit': 'The limit equals the request, so both get the wider margin that a limit needs.',
  'raised: keeps the HPA target within bounds': "It is raised to keep the autoscaler's target within bounds.",
  'lowered: keeps the HPA target within bounds': "It is lowered to keep the autoscaler's target within bounds.",
  'kept current: no data': 'No usage was recorded, so the request stays.',
  'kept current: too little data': 'There is less than an hour of data, so the request is not lowered.',
  'too little data': 'This rests on less than an hour of data.',
};

export function describeSteps(container: ContainerRecommendation, resource: ResourceName): string[] {
  const { explanation, recommended, heldBack = [] } = container;
  const steps = explanation?.[resource];
  if (!steps) return heldBack.filter((held) => held.resource === resource).map(({ message }) => message);
  const { observed, base, notes = [], limitRule = 'keep', jvm } = steps;
  const holds = heldBack.filter((held) => held.resource === resource && held.reason !== 'TooLittleData');
  const remarks = [
    ...notes.map(describeNote),
    ...holds.map(({ message }) => message),
    ...describeStay(container, resource),
  ];
  if (base === undefined) return remarks;
  const amount = (quantity: string | undefined): string => readable(quantity, resource);
  const start = `The request starts from ${describeStatistic(steps.statistic)}, ${amount(base)}.`;
  const sum = describeSum(steps, resource, container.demand?.[resource]?.request ?? recommended.requests?.[resource]);
  return [
    `The busiest pod used up to ${amount(observed.p50)} half of the time, up to ${amount(observed.p95)} 95% of the ` +
      `time, and ${amount(observed.max)} at its peak.`,
    ...(explanation.strategyName === 'adaptive'
      ? [describeAdaptiveBase(steps, resource) ?? start, ...describeAdaptiveMargin(steps, resource), sum]
      : [`${start} ${sum}`]),
    ...remarks,
    ...(jvm ? [describeHeap(jvm)] : []),
    ...describeLimitRule(limitRule),
    ...startupIn(container, resource),
  ];
}

function startupIn({ startup }: ContainerRecommendation, resource: ResourceName): string[] {
  return resource === 'cpu' && startup ? [describeStartup(startup)] : [];
}

export function describeStartup({ starts, peak, settled, boosted }: StartupCPU): string {
  const use = `${readable(peak, 'cpu')} over five minutes, and then settles at ${readable(settled, 'cpu')}`;
  const remedy = boosted
    ? 'It gets a boost for that, so its starts are left out of its demand.'
    : "A policy's cpu.startupBoost gives it more until it is ready.";
  return `When it starts it uses ${use} (${countOf(starts, 'start')}). ${remedy}`;
}

function describeSum(steps: ResourceExplanation, resource: ResourceName, request: string | undefined): string {
  const { base, margin = 0, growth, roundedTo, notes = [] } = steps;
  const amount = (quantity: string | undefined): number => amountIn({ [resource]: quantity }, resource) ?? 0;
  // `base` is itself rounded up, which must not carry the sum past the request that it leads to.
  const most = (notes.length === 0 && amount(request)) || Infinity;
  const sum = Math.min(Math.ceil(amount(base) * (1 + margin)) + amount(growth), most);
  return (
    `A margin of ${round(margin * 100, 1)}% ${growth ? 'and the growth make' : 'makes'} ` +
    `${readable(formatQuantity(sum, resource), resource)}${roundedTo ? `, rounded up to a multiple of ${roundedTo}` : ''}.`
  );
}

function describeStay(
  { current, recommended, demand, heldBack }: ContainerRecommendation,
  resource: ResourceName,
): string[] {
  const [now, wanted] = [current.requests?.[resource], demand?.[resource]?.request];
  const isDropped = wanted !== undefined && wanted !== now && recommended.requests?.[resource] === now;
  return isDropped && !heldBack?.some((held) => held.resource === resource)
    ? ['A move of under 5% is not worth making, so the request stays.']
    : [];
}

function describeNote(note: string): string {
  return NOTES[note] ?? `Then ${note.replace('raised: minimum', 'raised to the minimum of')}.`;
}

function describeStatistic(statistic: string): string {
  if (statistic.includes('peak')) return 'the peak';
  return /^p[\d.]+$/.test(statistic) ? `percentile ${statistic.slice(1)}` : statistic;
}

function describeLimitRule(rule: string): string[] {
  if (rule === 'keep') return [];
  if (rule === 'remove') return ['The settings remove the limit.'];
  if (rule === 'equals request') return ['The limit equals the request.'];
  return [`The settings make the limit ${rule.replace(/^ratio (.*)/, '$1 times the request')}.`];
}

function describeHeap({ heapSizing, maxRAMPercentage, maxHeapBefore, maxHeapAfter, floor }: JVMExplanation): string {
  const sizing = heapSizing === 'fixed' ? 'is fixed by a flag' : `is ${maxRAMPercentage ?? 25}% of the limit`;
  const needs = floor ? ` The JVM needs at least ${readable(floor, 'memory')}.` : '';
  return `The largest heap ${sizing}: ${change(maxHeapBefore, maxHeapAfter, 'memory')}.${needs}`;
}

export function describeConfidence({ confidence, coverage, samples, variance }: ConfidenceFactors): string {
  return (
    `Confidence: ${percent(confidence)}. Data covers ${percent(coverage.score)} of the window, there are ` +
    `${percent(samples.score)} of the samples wanted, and steadiness scores ${percent(variance.score)}.`
  );
}

/** What follows an amount: " for 3 replicas, at ... a GiB-hour". */
export function describePricing({ averageReplicas, pricing }: WorkloadRecommendation): string {
  const replicas = averageReplicas === undefined ? '' : ` for ${countOf(round(averageReplicas, 1), 'replica')}`;
  const prices = pricing
    ? `, at ${pricing.source === 'default' ? 'the default ' : ''}$${round(pricing.cpuCoreHourUSD, 5)} a core-hour ` +
      `and $${round(pricing.memoryGiBHourUSD, 5)} a GiB-hour`
    : '';
  return replicas + prices;
}

export function describeAutoscaler({
  name,
  metric,
  currentTarget,
  recommendedTarget,
  skipReason,
}: HPACoordination): string {
  if (recommendedTarget !== undefined) {
    return `Autoscaler ${name}: its ${metric} target goes from ${currentTarget}% to ${recommendedTarget}% with the request.`;
  }
  return `Autoscaler ${name}: the ${metric} request should stay${skipReason ? `, as ${HPA_OBSTACLES[skipReason]}` : ''}.`;
}

export function inWords(duration: string): string {
  const seconds = parseDuration(duration) ?? 0;
  return seconds >= DAY ? countOf(round(seconds / DAY, 1), 'day') : countOf(round(seconds / HOUR, 1), 'hour');
}

/** Undefined for memory, which starts from the peak as with any strategy. */
function describeAdaptiveBase({ statistic, base }: ResourceExplanation, resource: ResourceName): string | undefined {
  if (resource === 'memory') return undefined;
  const [, share, percentile, lastDay] = /^(?:([\d.]+)\*)?p([\d.]+)(\[.*])?$/.exec(statistic) ?? [];
  if (percentile === undefined) return undefined;
  const amount = readable(base, resource);
  if (lastDay) return `The adaptive strategy starts from the level of the last day, ${amount}, and never from less.`;
  if (share) {
    return (
      'Usage comes in bursts that are costly to cover, so the adaptive strategy starts from the least that it ' +
      `allows: ${percent(Number(share))} of percentile ${percentile}, ${amount}.`
    );
  }
  return (
    'The adaptive strategy goes up the percentiles while a little more CPU covers much more time, and counts the ' +
    `last week twice. It stops at ${percentile === '100' ? 'the peak' : `percentile ${percentile}`}, ${amount}.`
  );
}

function describeAdaptiveMargin({ burstiness, growth }: ResourceExplanation, resource: ResourceName): string[] {
  const margin =
    burstiness === undefined
      ? 'The smaller a container, the wider its margin.'
      : 'The adaptive strategy gives a wider margin to a small container, a new one, and one with bursts. Here the bursts of ' +
        `the last week make up ${percent(burstiness)} of the peak.`;
  if (growth === undefined) return [margin];
  return [margin, `Usage rises from day to day, so a week's growth is added: ${readable(growth, resource)}.`];
}
