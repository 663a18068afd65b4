// An autoscaler adds pods when usage passes request x target. Holding that product still keeps it scaling as it does, so
// a request that it watches moves together with its target, or not at all.
import type { HPACoordination } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import type { PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { runningContainers } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  amountIn,
  findSlot,
  isNear,
  sized,
  type SizedSlot,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { clamp, roundUp } from '../../../../platform/domain/rounding.ts';
import { pin, RESOURCE_RULES, type Draft, type Policy } from './draft.ts';
import type { Facts, Scaling } from './facts.ts';
import { fitNodes } from './node-fit.ts';

export const TARGET_BOUNDS = { min: 40, max: 90 };

type SkipReason = NonNullable<HPACoordination['skipReason']>;

export const HPA_OBSTACLES: Record<SkipReason, string> = {
  'unsupported-metrics': 'it also scales on other metrics',
  'max-replicas-reached': 'it ran at its maximum of replicas',
  'missing-request': 'a container has no request',
  'target-out-of-bounds': 'no target within bounds would keep it scaling as it does',
};

/** Whether the autoscaler depends on this request. */
export function watches(hpa: Scaling | undefined, pod: PodSpec, { container, resource }: Slot): boolean {
  if (!hpa?.resources.includes(resource)) return false;
  if (hpa.container && hpa.skipReason !== 'unsupported-metrics') return container === hpa.container;
  return runningContainers(pod).some(({ name }) => name === container);
}

/** Moves the watched requests to where a target within bounds can follow them. If none can, pins them and says why. */
export function fitAutoscaler(drafts: Draft[], hpa: Scaling, facts: Facts, policy: Policy): SkipReason | undefined {
  const { pod } = facts;
  const watched = drafts.filter((draft) => watches(hpa, pod, draft));
  const before = watchedRequests(hpa, pod);
  const lacksRequest = before.length === 0 || before.includes(0);
  const follows = (): boolean => {
    if (!scaleWithinBounds(watched, sumOf(before, Number), hpa, policy)) return false;
    // The room on a node may cut an increase that the target has counted on.
    fitNodes(drafts, hpa.metric, facts);
    const target = targetAfter(
      hpa,
      pod,
      watched.map((draft) => sized(draft, { request: draft.request })),
    );
    const { min, max } = targetBounds(hpa, policy);
    return target >= min && target <= max;
  };
  let skipReason = hpa.skipReason ?? (lacksRequest ? 'missing-request' : undefined);
  if (!skipReason && !hpa.obstacle && !follows()) skipReason = 'target-out-of-bounds';
  const obstacle = skipReason ? HPA_OBSTACLES[skipReason] : hpa.obstacle;
  for (const draft of obstacle ? watched : []) {
    const message = `The HPA ${hpa.name} scales on the ${draft.resource} requests, so they stay: ${obstacle ?? ''}.`;
    pin(draft, { reason: 'HPACoupled', message });
  }
  return skipReason;
}

/** The target at which the autoscaler adds pods at the same usage once the pod has these sizes. */
export function targetAfter(hpa: Scaling, pod: PodSpec, sizes: readonly SizedSlot[]): number {
  const [before, after] = [watchedRequests(hpa, pod), watchedRequests(hpa, pod, sizes)];
  return Math.max(1, Math.round((hpa.currentTarget * sumOf(before, Number)) / sumOf(after, Number)));
}

/** A target that is outside the policy's bounds already widens them. */
export function targetBounds({ currentTarget }: Scaling, policy: Policy): { min: number; max: number } {
  const { min, max } = policy.hpaTargetBounds ?? TARGET_BOUNDS;
  return { min: Math.min(min, currentTarget), max: Math.max(max, currentTarget) };
}

/** Kubernetes counts native sidecars and injected containers too. */
function watchedRequests(hpa: Scaling, pod: PodSpec, sizes: readonly SizedSlot[] = []): number[] {
  return runningContainers(pod).flatMap(({ name, resources }) => {
    const slot = { container: name, resource: hpa.metric };
    const request = findSlot(sizes, slot)?.size.request ?? amountIn(resources?.requests, hpa.metric);
    return watches(hpa, pod, slot) ? [request ?? 0] : [];
  });
}

function scaleWithinBounds(watched: Draft[], before: number, hpa: Scaling, policy: Policy): boolean {
  const { min, max } = targetBounds(hpa, policy);
  const movable = watched.filter(({ pinned, demand }) => !pinned && demand.request !== undefined);
  const totalOf = (requestOf: (draft: Draft) => number | undefined): number =>
    before + sumOf(watched, (draft) => (requestOf(draft) ?? 0) - (draft.from.request ?? 0));
  const product = hpa.currentTarget * before;
  const wanted = totalOf(({ request }) => request);
  const excess = wanted - clamp(wanted, product / max, product / min);
  const factor = excess === 0 ? 1 : 1 - excess / sumOf(movable, ({ request = 0 }) => request);

  const scaled = new Map(movable.map((draft) => [draft, scale(draft, factor)]));
  const isSafe = ([{ range, request = 0 }, value]: [Draft, number]): boolean =>
    value >= Math.min(range.least, request) && value <= Math.max(range.most, request);
  if (!(factor > 0 && Number.isFinite(factor)) || ![...scaled].every(isSafe)) return false;

  // The values are right only together, so small moves are dropped only if all are small. With the target at its bound
  // already, a move towards that bound could only shift requests between containers.
  const isAtBound = excess !== 0 && isNear(before, wanted - excess);
  const isIdle = (draft: Draft): boolean => {
    const { from, request = 0 } = draft;
    const presses = isNear(from.request, request) || (request - (from.request ?? 0)) * excess > 0;
    return isNear(from.request, scaled.get(draft) ?? request) || (isAtBound && presses);
  };
  const stays = watched.every(isIdle);
  for (const draft of watched) {
    if (factor !== 1 && scaled.has(draft))
      draft.notes.push(`${factor < 1 ? 'lowered' : 'raised'}: keeps the HPA target within bounds`);
    draft.request = stays ? draft.from.request : (scaled.get(draft) ?? draft.request);
  }
  return true;
}

/** Rounded away from the bound that the target has reached. */
function scale({ resource, request = 0, unit }: Draft, factor: number): number {
  if (factor === 1) return request;
  const rounded = factor > 1 ? roundUp(request * factor, unit) : -roundUp(-request * factor, unit);
  return Math.max(rounded, RESOURCE_RULES[resource].minimum);
}
