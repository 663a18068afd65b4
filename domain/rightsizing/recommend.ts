import {
  RiskFlag,
  type ConfidenceFactors,
  type ContainerRecommendation,
  type HPACoordination,
  type ResourceName,
  type ResourceTotals,
  type WorkloadRecommendation,
} from '../../generated/models.ts';
import { sumOf } from '../collections.ts';
import { AMOUNT_PER_UNIT } from '../quantity.ts';
import { round } from '../rounding.ts';
import { DAY, formatDuration, formatTime } from '../time.ts';
import { averageReplicas, confidenceOf, coverageOf, LOW_CONFIDENCE_BELOW } from './coverage.ts';
import { gatherEvidence, type Evidence } from './evidence.ts';
import { explain } from './explanation.ts';
import { assessGpus } from './gpu.ts';
import { coordinateHpa } from './hpa.ts';
import { decideLimit } from './limits.ts';
import { PROFILES, strategyOf, type ProfileRules, type Profiles, type Settings } from './profiles.ts';
import { sizeRequest, type Sizing } from './requests.ts';
import { addSavings, monthlyCost, savingsOf, type Rates } from './savings.ts';
import { endOf } from './series.ts';
import { describe, mean } from './statistics.ts';
import { tryOnLastDays } from './trial.ts';
import type { WorkloadUsage } from './usage-source.ts';
import { formatAmounts, type Workload } from './workload.ts';

export interface RecommendOptions {
  id: string;
  now: number;
  settings: Settings;
  rates: Rates;
  /** The built-in ones unless given. */
  profiles?: Profiles;
}

export interface Advice {
  recommendation: WorkloadRecommendation;
  /** This workload's share of a summary. */
  totals: Record<ResourceName, ResourceTotals>;
}

/** A workload without any usage has no advice. */
export interface WorkloadResult {
  workload: Workload;
  advice?: Advice;
}

interface SizedContainer extends Record<ResourceName, Sizing> {
  evidence: Evidence;
  factors: ConfidenceFactors;
}

/** Undefined when there is no usage at all. `usage` is read on the grids of `gridsFor`. */
export function recommend(workload: Workload, usage: WorkloadUsage, options: RecommendOptions): Advice | undefined {
  const { settings, rates } = options;
  const rules = rulesOf(options);
  const evidence = gatherEvidence(workload, usage);
  const coverage = coverageOf(evidence, rules.window);
  if (!coverage) return undefined;

  const { sized, hpa } = sizeContainers(workload, usage, evidence, options);
  const replicas = averageReplicas(evidence);
  const containers = sized.map((container) => describeContainer(container, replicas, options));
  const confidence = round(Math.min(...sized.map(({ factors }) => factors.confidence)), 2);

  const flags = new Set(evidence.flatMap((one) => one.flags));
  if (hpa) flags.add('hpa-coupled');
  if (workload.kind === 'CronJob' || coverage.intermittent) flags.add('short-lived');
  if (confidence < LOW_CONFIDENCE_BELOW) flags.add('low-confidence');

  const recommendation: WorkloadRecommendation = {
    id: options.id,
    workload: { namespace: workload.namespace, kind: workload.kind, name: workload.name },
    generatedAt: formatTime(options.now),
    strategyName: strategyOf(rules),
    settings,
    averageReplicas: replicas,
    containers,
    confidence,
    riskFlags: RiskFlag.filter((flag) => flags.has(flag)),
    monthlySavingsUSD: addSavings(containers.flatMap(({ monthlySavingsUSD }) => monthlySavingsUSD ?? [])),
    dataCoverage: coverage.summary,
    pricing: rates,
    hpa,
    gpu: workload.gpu?.pods.length ? assessGpus(workload.gpu, usage, rules.window) : undefined,
  };
  const totals = { cpu: totalsOf(sized, 'cpu', replicas), memory: totalsOf(sized, 'memory', replicas) };
  return { recommendation, totals };
}

export function withoutExplanations(recommendation: WorkloadRecommendation): WorkloadRecommendation {
  const containers = recommendation.containers.map((container) => ({ ...container, explanation: undefined }));
  return { ...recommendation, containers };
}

function rulesOf({ settings, profiles = PROFILES }: RecommendOptions): ProfileRules {
  return profiles[settings.profile];
}

function sizeContainers(
  { autoscaler }: Workload,
  usage: WorkloadUsage,
  containers: Evidence[],
  options: RecommendOptions,
): { sized: SizedContainer[]; hpa?: HPACoordination } {
  const { settings } = options;
  const rules = rulesOf(options);
  const sized = containers.map((evidence) => ({
    evidence,
    factors: confidenceOf(evidence, rules.window),
    cpu: sizeRequest(evidence, 'cpu', settings, rules),
    memory: sizeRequest(evidence, 'memory', settings, rules),
  }));
  const regular = sized.filter(({ evidence }) => !evidence.container.init).flatMap(({ cpu, memory }) => [cpu, memory]);
  const peakReplicas = describe(usage.autoscalerReplicas?.values('max'))?.max ?? 0;
  const decision = autoscaler && coordinateHpa(autoscaler, peakReplicas, regular);
  if (!decision) return { sized };

  const adjust = (sizing: Sizing): Sizing => decision.adjusted.get(sizing) ?? sizing;
  return {
    sized: sized.map((one) => ({ ...one, cpu: adjust(one.cpu), memory: adjust(one.memory) })),
    hpa: decision.coordination,
  };
}

function describeContainer(
  sized: SizedContainer,
  replicas: number,
  options: RecommendOptions,
): ContainerRecommendation {
  const { evidence, factors, cpu, memory } = sized;
  const { container, statistics, flags } = evidence;
  const { settings, rates } = options;
  const rules = rulesOf(options);
  const cpuLimit = decideLimit(cpu, settings);
  const memoryLimit = decideLimit(memory, settings);
  const saved = ({ current, request = 0, resource }: Sizing): number =>
    monthlyCost((current.request ?? 0) - request, resource, rates) * replicas;
  return {
    name: container.name,
    init: container.init || undefined,
    current: { requests: formatAmounts(container.requests), limits: formatAmounts(container.limits) },
    recommended: {
      requests: formatAmounts({ cpu: cpu.request, memory: memory.request }),
      limits: formatAmounts({ cpu: cpuLimit.limit, memory: memoryLimit.limit }),
    },
    removeLimits: cpuLimit.limit === undefined && cpu.current.limit !== undefined ? ['cpu'] : undefined,
    riskFlags: flags,
    monthlySavingsUSD: savingsOf(saved(cpu), saved(memory)),
    explanation: {
      profile: settings.profile,
      strategyName: strategyOf(rules),
      window: formatDuration(rules.window),
      cpu: explain(cpu, cpuLimit, statistics.cpu),
      memory: explain(memory, memoryLimit, statistics.memory),
      confidenceFactors: factors,
      trial: {
        cpu: tryOnLastDays(evidence, 'cpu', settings, rules),
        memory: tryOnLastDays(evidence, 'memory', settings, rules),
      },
    },
  };
}

function totalsOf(containers: SizedContainer[], resource: ResourceName, replicas: number): ResourceTotals {
  const sum = (perPod: (container: SizedContainer) => number | undefined): number =>
    sumOf(containers, (container) => perPod(container) ?? 0) * replicas;
  return {
    requested: sum((container) => container[resource].current.request) / AMOUNT_PER_UNIT[resource],
    recommended: sum((container) => container[resource].request) / AMOUNT_PER_UNIT[resource],
    used: sum(({ evidence }) => {
      const series = evidence.usage[resource];
      return series && mean(series.values('mean', endOf(series.grid) - DAY));
    }),
  };
}
