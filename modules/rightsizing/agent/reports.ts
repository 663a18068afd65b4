// What the hub is told about workloads and policies.
import { validate as isUuid } from 'uuid';
import type { PolicyInventoryItem, WorkloadRef, WorkloadStatus } from '../../../generated/models.ts';
import { unlessEmpty } from '../../../platform/domain/collections.ts';
import { ANNOTATIONS } from '../../../platform/domain/kubernetes/names.ts';
import { allContainers } from '../../../platform/domain/kubernetes/pods.ts';
import { sizesBefore, toContainerResources } from '../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../platform/domain/kubernetes/workloads.ts';
import { shorten } from '../../../platform/domain/text.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { liftedLimits, liveSizes } from '../domain/applying/live.ts';
import { changeUnderWay, stateOf, type State } from '../domain/applying/state.ts';
import { originalValues } from '../domain/applying/summary.ts';
import { autoscalerOf } from '../domain/planning/facts.ts';
import { detectJvm, detectMemoryTargets } from '../domain/planning/runtime-detection.ts';
import { candidateOf, policyAnnotations } from '../domain/policy/resolve.ts';
import { specProblems } from '../domain/policy/validate.ts';
import type { ClusterView } from './cluster-view.ts';
import type { RefusedPolicy } from './policy-sync.ts';
import type { Resolver } from './resolver.ts';

const LONGEST_MESSAGE = 1024;

interface Sources {
  view: ClusterView;
  resolver: Resolver;
}

export function workloadStatus(
  { view, resolver }: Sources,
  workload: WorkloadRef,
  now: number,
): WorkloadStatus | undefined {
  const object = view.objectOf(workload);
  if (!object) return undefined;
  const { rules, modes, settings, policy, override } = resolver.resolve(workload, object);
  const record = view.recordOf(workload);
  const state = stateOf(record?.status);
  const { phase = 'Pending', reason, message, appliedAt, nextWindow, holds } = state;
  const containers = allContainers(templateOf(object).spec);
  const jvm = rules.detectJvm ? containers.flatMap((container) => detectJvm(container) ?? []) : [];
  const target = view.targetOf(workload, object, now);
  return {
    workload,
    policy,
    override,
    modes,
    strategy: record?.spec.strategy ?? rules.strategy,
    settings,
    phase,
    reason,
    message: message && shorten(message, LONGEST_MESSAGE),
    recommendationID: recommendationBehind(state) ?? record?.spec.source?.recommendationID,
    live: toContainerResources(liveSizes(target, holds)),
    unboosted: unlessEmpty(toContainerResources(sizesBefore(state.startupBoost?.moves ?? []))),
    liftedLimits: unlessEmpty(liftedLimits(target, holds)),
    original: originalValues(state),
    appliedAt,
    nextWindow,
    observedAt: formatTime(now),
    jvm: unlessEmpty(jvm),
    memoryTargets: unlessEmpty(containers.flatMap(detectMemoryTargets)),
    autoscaler: autoscalerOf(target.autoscalers),
    labels: object.metadata.labels ?? {},
    annotations: policyAnnotations(object.metadata.annotations),
    namespaceLabels: view.namespaces.get({ name: workload.namespace })?.metadata.labels,
  };
}

function recommendationBehind(state: State): string | undefined {
  return state.phase === 'Applied' ? state.appliedRecommendationID : changeUnderWay(state)?.recommendationID;
}

export function policyInventory({ view, resolver }: Sources, refused: readonly RefusedPolicy[]): PolicyInventoryItem[] {
  const present = view.policies
    .list()
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map((object): PolicyInventoryItem => {
      const { name, origin, type, id, spec } = candidateOf(object);
      const problems = specProblems(spec).join(' ');
      return {
        name,
        source: origin,
        priority: spec.priority ?? 0,
        generation: object.metadata.generation ?? 0,
        valid: !problems,
        message: shorten(problems, LONGEST_MESSAGE) || undefined,
        hubPolicyId: id && isUuid(id) ? id : undefined,
        hubVersion:
          origin === 'hub'
            ? Number.parseInt(object.metadata.annotations?.[ANNOTATIONS.hubVersion] ?? '') || undefined
            : undefined,
        hubPolicyType: type,
        matchedWorkloads: resolver.matchesOf(name),
        spec,
      };
    });
  const missing = refused.map(({ policy: { id, name, type, version, priority }, message }): PolicyInventoryItem => ({
    name,
    source: 'hub',
    priority,
    generation: 0,
    valid: false,
    message: shorten(message, LONGEST_MESSAGE),
    hubPolicyId: id,
    hubVersion: version,
    hubPolicyType: type,
  }));
  return [...present, ...missing];
}
