// The one place that decides what to change. The report, patches and the agent all show or carry out its result, and
// differ only in the facts that they have.
import { ResourceName, type HPACoordination, type JVMExplanation } from '../../../../generated/models.ts';
import type { PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { qosClass, withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import {
  amountIn,
  findSlot,
  isNear,
  sameSize,
  sizeAt,
  sizesAfter,
  type Step,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { fitAutoscaler, targetAfter, watches } from './autoscaler.ts';
import { demandOf, holdBack, pin, RESOURCE_RULES, type Draft, type Policy } from './draft.ts';
import type { Advice, Facts, HeldBack } from './facts.ts';
import { heapNeeds, NO_HEAP, type HeapNeeds } from './heap.ts';
import { decideLimit } from './limits.ts';
import { fitNodes } from './node-fit.ts';
import { draftRequest } from './requests.ts';

export interface Plan {
  /** For each resource of each advised container that the pod has, also where nothing moves. */
  decisions: Decision[];
  /** What moves. */
  steps: Step[];
  /** Its `recommendedTarget` is right for all the steps together. Without one, the requests that it watches stay. */
  hpa?: HPACoordination;
  heldBack: HeldBack[];
}

export interface Decision extends Step {
  /** What shaped the request, as in `ResourceExplanation`. */
  notes: string[];
  limitRule: string;
  jvm?: JVMExplanation;
}

export function plan(advice: Advice, policy: Policy, facts: Facts): Plan {
  const { pod, hpa } = facts;
  const drafts = draftRequests(advice, policy, facts);
  for (const draft of drafts) {
    const veto = vetoOf(draft, policy, facts);
    if (veto) freeze(draft, veto, policy, facts);
    else if (!watches(hpa, pod, draft)) dropSmallMove(draft, policy);
  }
  const skipReason = hpa && fitAutoscaler(drafts, hpa, facts, policy);
  for (const resource of ResourceName) fitNodes(drafts, resource, facts);

  const decisions = drafts.map((draft): Decision => {
    const { container, resource, from, request, notes, heap } = draft;
    const { limit, rule } = decideLimit(draft, policy, facts);
    return { container, resource, from, to: { request, limit }, notes, limitRule: rule, jvm: heap.explain?.(limit) };
  });
  stayBurstable(decisions, policy, pod);
  return {
    decisions,
    steps: decisions
      .filter(({ from, to }) => !sameSize(from, to))
      .map(({ container, resource, from, to }) => ({ container, resource, from, to })),
    hpa: coordinationOf(decisions, skipReason, facts),
    heldBack: drafts.flatMap(({ heldBack }) => heldBack),
  };
}

function draftRequests(advice: Advice, policy: Policy, facts: Facts): (Draft & { heap: HeapNeeds })[] {
  const guaranteed = qosClass(facts.pod) === 'Guaranteed';
  const riskFlags = [advice, ...advice.containers].flatMap((flagged) => flagged.riskFlags ?? []);
  return advice.containers.flatMap((advised) =>
    ResourceName.flatMap((resource) => {
      const slot = { container: advised.name, resource };
      const from = sizeAt(facts.pod, slot);
      if (!from) return [];
      const demand = demandOf(advised, resource);
      const heap = resource === 'cpu' ? NO_HEAP : heapNeeds(facts, { ...slot, limit: from.limit ?? Infinity, demand });
      const draft = draftRequest({ ...slot, from, demand, heap, guaranteed, riskFlags }, policy);
      if (guaranteed && resource === 'cpu' && untiesCpu(policy)) {
        const message = `The CPU limit of ${advised.name} stays equal to its request, which keeps the Guaranteed QoS class.`;
        holdBack(draft, { reason: 'QoSClass', message });
      }
      return [{ ...draft, heap }];
    }),
  );
}

function untiesCpu({ cpuLimits, cpuLimitRatio }: Policy): boolean {
  return cpuLimits === 'remove' || (cpuLimits === 'ratio' && Number(cpuLimitRatio) > 1);
}

function vetoOf(
  draft: Draft,
  { excluded }: Policy,
  { vetoes = [] }: Facts,
): Pick<HeldBack, 'reason' | 'message'> | undefined {
  const { resource } = draft;
  if (!excluded?.includes(resource)) return findSlot(vetoes, draft);
  return { reason: 'ModeOff', message: `The mode of ${resource} is off, so it stays as it is.` };
}

function freeze(draft: Draft, why: Pick<HeldBack, 'reason' | 'message'>, policy: Policy, facts: Facts): void {
  const movesLimit = !isNear(draft.from.limit, decideLimit(draft, policy, facts).limit);
  draft.heldBack.length = 0;
  pin(draft, why);
  if (movesLimit) holdBack(draft, why);
  draft.pinned = 'both';
}

/** Advice moves a little with every run, and no pod is worth disturbing for that. A policy's bounds are exact. */
function dropSmallMove(draft: Draft, { minRequests, maxRequests }: Policy): void {
  const { resource, from, request } = draft;
  const [least = 0, most = Infinity] = [amountIn(minRequests, resource), amountIn(maxRequests, resource)];
  const isAllowed = from.request !== undefined && from.request >= least && from.request <= most;
  if (isAllowed && isNear(from.request, request)) draft.request = from.request;
}

/** A request that rises to its limit must not make the pod Guaranteed by accident: no resize can change the class. */
function stayBurstable(decisions: Decision[], policy: Policy, pod: PodSpec): void {
  if (qosClass(pod) === 'Guaranteed' || qosClass(withSizes(pod, sizesAfter(decisions))) !== 'Guaranteed') return;
  const isAsked = (resource: ResourceName): boolean =>
    resource === 'cpu' ? policy.cpuLimits === 'ratio' : policy.memoryLimitEqualsRequest === true;
  const closed = decisions.find(({ resource, from }) => from.request !== from.limit && !isAsked(resource));
  if (closed?.to.limit) closed.to.limit += RESOURCE_RULES[closed.resource].roundTo;
}

function coordinationOf(
  decisions: Decision[],
  skipReason: HPACoordination['skipReason'],
  { hpa, pod }: Facts,
): HPACoordination | undefined {
  if (!hpa) return undefined;
  const { obstacle, ...coordination } = hpa;
  const recommendedTarget = (skipReason ?? obstacle) ? undefined : targetAfter(hpa, pod, sizesAfter(decisions));
  return { ...coordination, recommendedTarget, skipReason };
}
