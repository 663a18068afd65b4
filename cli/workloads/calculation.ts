// A recommendation's explanation, in sentences.
import { parseQuantity } from '../../domain/quantity.ts';
import { round } from '../../domain/rounding.ts';
import { countOf } from '../../domain/text.ts';
import { DAY, HOUR, parseDuration } from '../../domain/time.ts';
import {
  ResourceName,
  type ContainerRecommendation,
  type HPACoordination,
  type JVMExplanation,
  type ResourceExplanation,
  type RiskFlag,
  type WorkloadRecommendation,
} from '../../generated/models.ts';
import { indented, percent, shortTime } from '../daily/output.ts';
import { dollars } from '../terminal.ts';
import { change, limitChange, readable, RESOURCE_TITLES } from './amounts.ts';

const RISKS: Record<RiskFlag, string> = {
  throttled: 'CPU was throttled this week.',
  'oom-killed': 'It was killed for lack of memory this week.',
  restarting: 'It restarted three times or more this week. Find out why before changing it.',
  'hpa-coupled': "An autoscaler's target is a share of the request.",
  sidecar: 'A container may be injected, and then is not sized in the workload itself.',
  'short-lived': 'It runs only part of the time, so peaks may have gone unseen.',
  'low-confidence': 'There is too little data to rely on yet.',
  'jvm-fixed-heap': 'The heap is set by a flag, and memory must stay above it.',
};

const NOTES: Record<string, string> = {
  'raised: throttled':
    'It was throttled, so its usage understates its need, and the request grows from the current one.',
  'raised: oom-killed':
    'It ran out of memory, so its usage understates its need, and the request grows from what it had.',
  'raised: JVM heap': 'The JVM needs more than that, so the request is raised.',
  'raised: keeps the HPA target within bounds': "It is raised to keep the autoscaler's target within bounds.",
  'lowered: keeps the HPA target within bounds': "It is lowered to keep the autoscaler's target within bounds.",
  'kept current: no data': 'No usage was recorded, so the request stays.',
  'kept current: too little data': 'There is less than an hour of data, so the request is not lowered.',
  'too little data': 'This rests on less than an hour of data.',
};

const HPA_OBSTACLES: Record<NonNullable<HPACoordination['skipReason']>, string> = {
  'unsupported-metrics': 'it also scales on other metrics',
  'max-replicas-reached': 'it ran at its maximum of replicas',
  'missing-request': 'a container has no request',
  'target-out-of-bounds': 'no safe target would keep it scaling as it does',
};

export function describeCalculation(recommendation: WorkloadRecommendation): string[] {
  const { id, generatedAt, settings, dataCoverage, containers, hpa, riskFlags } = recommendation;
  const basis = `${settings.profile ?? 'default'} profile, ${inWords(dataCoverage.window)} of usage`;
  return [
    `Recommendation ${id} of ${shortTime(generatedAt)} (${basis})`,
    ...containers.flatMap((container) => [
      '',
      `Container ${container.name}`,
      ...indented(describeContainer(container)),
    ]),
    '',
    describeSavings(recommendation),
    ...(hpa ? [describeAutoscaler(hpa)] : []),
    ...describeGpus(recommendation),
    ...riskFlags.map((flag) => `Risk ${flag}: ${RISKS[flag]}`),
  ];
}

function describeContainer(container: ContainerRecommendation): string[] {
  const { current, recommended, explanation } = container;
  const resources = ResourceName.flatMap((resource) => {
    const request = change(current.requests?.[resource], recommended.requests?.[resource], resource);
    const steps = explanation?.[resource];
    return [
      `${RESOURCE_TITLES[resource]}: request ${request}, limit ${limitChange(container, resource)}`,
      ...indented(steps ? describeSteps(steps, resource) : []),
    ];
  });
  if (!explanation?.confidenceFactors) return resources;
  const { confidence, coverage, samples, variance } = explanation.confidenceFactors;
  return [
    ...resources,
    `Confidence: ${percent(confidence)}. Data covers ${percent(coverage.score)} of the window, there are ` +
      `${percent(samples.score)} of the samples wanted, and steadiness scores ${percent(variance.score)}.`,
  ];
}

function describeSteps(steps: ResourceExplanation, resource: ResourceName): string[] {
  const { observed, statistic, base, margin = 0, roundedTo, notes = [], limitRule = 'keep', jvm } = steps;
  const remarks = notes.map(
    (note) => NOTES[note] ?? `Then ${note.replace('raised: minimum', 'raised to the minimum of')}.`,
  );
  if (base === undefined) return remarks;
  const amount = (quantity: string | undefined): string => readable(quantity, resource);
  const withMargin = `${Math.ceil((parseQuantity(base, resource) ?? 0) * (1 + margin))}${resource === 'cpu' ? 'm' : ''}`;
  return [
    `The busiest pod used up to ${amount(observed.p50)} half of the time, up to ${amount(observed.p95)} 95% of the ` +
      `time, and ${amount(observed.max)} at its peak.`,
    `The request starts from ${describeStatistic(statistic)}, ${amount(base)}. A margin of ${percent(margin)} makes ` +
      `${amount(withMargin)}${roundedTo ? `, rounded up to a multiple of ${roundedTo}` : ''}.`,
    ...remarks,
    ...(jvm ? [describeHeap(jvm)] : []),
    ...describeLimitRule(limitRule),
  ];
}

function describeStatistic(statistic: string): string {
  if (statistic.includes('peak')) return 'the peak';
  return /^p[\d.]+$/.test(statistic) ? `percentile ${statistic.slice(1)}` : statistic;
}

function describeLimitRule(rule: string): string[] {
  if (rule === 'keep') return [];
  if (rule === 'remove') return ['The settings remove the limit.'];
  if (rule === 'equals request') return ['The settings make the limit equal to the request.'];
  return [`The settings make the limit ${rule.replace(/^ratio (.*)/, '$1 times the request')}.`];
}

function describeHeap({ heapSizing, maxRAMPercentage, maxHeapBefore, maxHeapAfter, floor }: JVMExplanation): string {
  const sizing = heapSizing === 'fixed' ? 'is fixed by a flag' : `is ${maxRAMPercentage ?? 25}% of the limit`;
  const needs = floor ? ` The JVM needs at least ${readable(floor, 'memory')}.` : '';
  return `The largest heap ${sizing}: ${change(maxHeapBefore, maxHeapAfter, 'memory')}.${needs}`;
}

function describeSavings({ monthlySavingsUSD: usd, averageReplicas, pricing }: WorkloadRecommendation): string {
  const replicas = averageReplicas === undefined ? '' : ` for ${countOf(round(averageReplicas, 1), 'replica')}`;
  const prices = pricing
    ? `, at ${pricing.source === 'default' ? 'the default ' : ''}$${round(pricing.cpuCoreHourUSD, 5)} a core-hour ` +
      `and $${round(pricing.memoryGiBHourUSD, 5)} a GiB-hour`
    : '';
  const headline = `${usd.total < 0 ? 'Extra cost' : 'Savings'}: ${dollars(Math.abs(usd.total))} a month`;
  return `${headline}${replicas}${prices}.`;
}

function describeAutoscaler({ name, metric, currentTarget, recommendedTarget, skipReason }: HPACoordination): string {
  if (recommendedTarget !== undefined) {
    return `Autoscaler ${name}: its ${metric} target goes from ${currentTarget}% to ${recommendedTarget}% with the request.`;
  }
  return `Autoscaler ${name}: the ${metric} request should stay${skipReason ? `, as ${HPA_OBSTACLES[skipReason]}` : ''}.`;
}

function describeGpus({ gpu }: WorkloadRecommendation): string[] {
  if (!gpu) return [];
  return [[`${countOf(gpu.gpus, 'GPU')}: ${gpu.status}.`, ...gpu.suggestions.map(({ message }) => message)].join(' ')];
}

function inWords(duration: string): string {
  const seconds = parseDuration(duration) ?? 0;
  return seconds >= DAY ? countOf(round(seconds / DAY, 1), 'day') : countOf(round(seconds / HOUR, 1), 'hour');
}
