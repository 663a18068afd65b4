// From a workload's usage to its recommendation: the demand of each container, and the plan that the metrics allow.
import {
  ResourceName,
  RiskFlag,
  type ConfidenceFactors,
  type ContainerRecommendation,
  type HPACoordination,
  type ResourceTotals,
  type WorkloadFacts,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { sumOf, unlessEmpty } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { podTotal, withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { sizesAfter } from '../../../../platform/domain/kubernetes/sizes.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { endOf } from '../../../../platform/domain/series.ts';
import { describe, mean } from '../../../../platform/domain/statistics.ts';
import { DAY, formatDuration, formatTime } from '../../../../platform/domain/time.ts';
import { formatAmounts, type Workload } from '../../../../platform/domain/workload.ts';
import { factsOf, scalingOf, type Facts } from '../planning/facts.ts';
import { plan, type Decision, type Plan } from '../planning/plan.ts';
import { detectJvm } from '../planning/runtime-detection.ts';
import { averageReplicas, confidenceOf, coverageOf, LOW_CONFIDENCE_BELOW } from './coverage.ts';
import { demandOf, needOf, type Need } from './demand.ts';
import { gatherEvidence, type Evidence } from './evidence.ts';
import { explain } from './explanation.ts';
import { assessGpus } from './gpu.ts';
import { PROFILES, strategyOf, type ProfileRules, type Profiles, type Settings } from './profiles.ts';
import { addSavings, freedBy, monthlyCost, savingsOf, type Rates } from './savings.ts';
import { tryOnLastDays } from './trial.ts';
import type { WorkloadUsage } from './usage-source.ts';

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

/** A container before the plan. Its `recommended` values are the current ones. */
interface Measured {
  evidence: Evidence;
  needs: Record<ResourceName, Need | undefined>;
  factors: ConfidenceFactors;
  container: ContainerRecommendation;
}

const FLAGS_BY_REASON: Partial<Record<string, RiskFlag>> = {
  NodeCapacity: 'node-limited',
  PolicyMaximum: 'policy-limited',
};

/** Undefined when there is neither usage nor a kill. `usage` is read on the grids of `gridsFor`. */
export function recommend(workload: Workload, usage: WorkloadUsage, options: RecommendOptions): Advice | undefined {
  const { settings, rates, profiles = PROFILES } = options;
  const rules = profiles[settings.profile];
  const evidence = gatherEvidence(workload, usage);
  const coverage = coverageOf(evidence, rules.window);
  if (!coverage) return undefined;

  const known = workloadFacts(workload, evidence);
  const measured = evidence.map((one) => measure(one, rules, known));
  const hasUnknownScaling = workload.autoscaler?.metrics.length === 0;
  const demand = {
    containers: measured.map(({ container }) => container),
    riskFlags: hasUnknownScaling ? ['hpa-coupled' as const] : [],
    hpa: scalingHistory(workload, usage),
    facts: known,
  };
  const facts = factsOf(demand);
  const planned = plan(demand, settings, facts);
  const replicas = averageReplicas(evidence, usage.lifetime);
  const containers = measured.map((one) => describeContainer(one, { planned, facts, replicas, rules }, options));

  // An init container is here only for its kill, which is no guess.
  const running = measured.filter(({ container }) => !container.init || container.riskFlags?.includes('sidecar'));
  const confidence = round(Math.min(1, ...running.map(({ factors }) => factors.confidence)), 2);
  const flags = new Set(containers.flatMap(({ riskFlags = [] }) => riskFlags));
  if (planned.hpa) flags.add('hpa-coupled');
  if (traitsOf(workload.kind).runsToCompletion || coverage.intermittent) flags.add('short-lived');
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
    hpa: hasUnknownScaling ? undefined : planned.hpa,
    gpu: workload.gpu?.pods.length ? assessGpus(workload.gpu, usage, rules.window) : undefined,
    facts: known,
  };
  const pods = { before: facts.pod, after: withSizes(facts.pod, sizesAfter(planned.steps)), replicas };
  return {
    recommendation,
    totals: { cpu: totalsOf(evidence, 'cpu', pods), memory: totalsOf(evidence, 'memory', pods) },
  };
}

export function withoutExplanations(recommendation: WorkloadRecommendation): WorkloadRecommendation {
  const containers = recommendation.containers.map((container) => ({ ...container, explanation: undefined }));
  return { ...recommendation, containers };
}

function workloadFacts(workload: Workload, sized: Evidence[]): WorkloadFacts {
  const { containers, nodeRoom, jvms, memoryTargets, requestsUnknown } = workload;
  const unsized = containers.filter(({ name }) => !sized.some(({ container }) => container.name === name));
  return {
    initContainers: unlessEmpty(
      unsized.map(({ name, requests, limits }) => ({
        name,
        requests: formatAmounts(requests),
        limits: formatAmounts(limits),
      })),
    ),
    nodeRoom: nodeRoom && { requests: formatAmounts(nodeRoom.requests), limits: formatAmounts(nodeRoom.limits) },
    jvm: unlessEmpty(jvms ?? containers.flatMap(({ name, image }) => detectJvm({ name, image }) ?? [])),
    memoryTargets: unlessEmpty(memoryTargets),
    templateRead: jvms && true,
    requestsUnknown,
  };
}

/** An autoscaler at its maximum no longer holds usage at its target, so that says nothing of where it would scale. */
function scalingHistory({ autoscaler }: Workload, usage: WorkloadUsage): HPACoordination | undefined {
  const scaling = autoscaler && scalingOf(autoscaler);
  if (!scaling || scaling.skipReason) return scaling;
  const replicas = usage.autoscalerReplicas?.values('max') ?? usage.lifetime?.values('sum');
  const wasAtMaximum = (describe(replicas)?.max ?? 0) >= (scaling.maxReplicas ?? Infinity);
  return { ...scaling, skipReason: wasAtMaximum ? 'max-replicas-reached' : undefined };
}

function measure(evidence: Evidence, rules: ProfileRules, { jvm }: WorkloadFacts): Measured {
  const { name, init, requests, limits } = evidence.container;
  const need = (resource: ResourceName): Need | undefined => {
    const statistics = evidence.statistics[resource];
    return statistics && needOf({ history: evidence.history[resource], statistics }, resource, rules);
  };
  const needs = { cpu: need('cpu'), memory: need('memory') };
  const current = { requests: formatAmounts(requests), limits: formatAmounts(limits) };
  const hasFixedHeap = jvm?.some((one) => one.name === name && one.maxHeap);
  return {
    evidence,
    needs,
    factors: confidenceOf(evidence, rules.window),
    container: {
      name,
      init: init || undefined,
      current,
      recommended: current,
      riskFlags: hasFixedHeap ? [...evidence.flags, 'jvm-fixed-heap'] : evidence.flags,
      demand: { cpu: demandOf(evidence, 'cpu', needs.cpu), memory: demandOf(evidence, 'memory', needs.memory) },
    },
  };
}

function describeContainer(
  { evidence, needs, factors, container }: Measured,
  { planned, facts, replicas, rules }: { planned: Plan; facts: Facts; replicas: number; rules: ProfileRules },
  { settings, rates }: RecommendOptions,
): ContainerRecommendation {
  const isOwn = (slot: { container: string }): boolean => slot.container === container.name;
  const [cpu, memory] = planned.decisions.filter(isOwn) as [Decision, Decision];
  const heldBack = planned.heldBack
    .filter(isOwn)
    .map(({ resource, reason, message }) => ({ resource, reason, message }));
  const flags = [...(container.riskFlags ?? []), ...heldBack.map(({ reason }) => FLAGS_BY_REASON[reason])];
  const saved = (decision: Decision): number =>
    monthlyCost(freedBy(decision, planned.steps, facts.pod), decision.resource, rates) * replicas;
  return {
    ...container,
    recommended: {
      requests: formatAmounts({ cpu: cpu.to.request, memory: memory.to.request }),
      limits: formatAmounts({ cpu: cpu.to.limit, memory: memory.to.limit }),
    },
    removeLimits: cpu.to.limit === undefined && cpu.from.limit !== undefined ? ['cpu'] : undefined,
    riskFlags: RiskFlag.filter((flag) => flags.includes(flag)),
    monthlySavingsUSD: savingsOf(saved(cpu), saved(memory)),
    heldBack: unlessEmpty(heldBack),
    startup: evidence.startup,
    explanation: {
      profile: settings.profile,
      strategyName: strategyOf(rules),
      window: formatDuration(rules.window),
      cpu: explain(cpu, evidence, needs.cpu, rules),
      memory: explain(memory, evidence, needs.memory, rules),
      confidenceFactors: factors,
      trial: { cpu: tryOnLastDays(evidence, cpu, rules), memory: tryOnLastDays(evidence, memory, rules) },
    },
  };
}

function totalsOf(
  containers: Evidence[],
  resource: ResourceName,
  { before, after, replicas }: { before: PodSpec; after: PodSpec; replicas: number },
): ResourceTotals {
  const reserved = (pod: PodSpec): number =>
    ((podTotal(pod, resource).request ?? 0) * replicas) / AMOUNT_PER_UNIT[resource];
  const used = sumOf(containers, ({ usage: { [resource]: series } }) =>
    series ? (mean(series.values('mean', endOf(series.grid) - DAY)) ?? 0) : 0,
  );
  return { requested: reserved(before), recommended: reserved(after), used: used * replicas };
}
