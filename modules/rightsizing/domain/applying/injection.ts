// Gives a new pod the values that its siblings were resized to, and its start-up boost.
import { groupBy } from '../../../../platform/domain/collections.ts';
import type { JsonPatchOperation } from '../../../../platform/domain/kubernetes/json.ts';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import type {
  Labels,
  LimitRange,
  Pod,
  ResourceList,
  ResourceQuota,
} from '../../../../platform/domain/kubernetes/objects.ts';
import { hasPodLevelResources, withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { containerIn, listHolding } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  findSlot,
  sameSize,
  sizeAt,
  sizesAfter,
  toContainerResources,
  withoutSlots,
  type Size,
  type SizedSlot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';
import { boostMark, boostsOf } from './boost/boosted-pods.ts';
import { boostsAdmitted } from './boost/offer.ts';
import { limitRangeViolation } from './guardrails/limit-range.ts';
import { quotaShortfall } from './guardrails/quota.ts';
import { changeUnderWay, type State } from './state.ts';

export interface Admission {
  limitRanges: readonly LimitRange[];
  quotas: readonly ResourceQuota[];
}

export function admissionPatch(pod: Pod, state: State, admission: Admission): JsonPatchOperation[] {
  // The API server may ask twice.
  if (boostsOf(pod).length > 0) return [];
  const held = injectionFor(pod, state, admission);
  const boosts = boostsAdmitted(withSizes(pod.spec, held), state.startupBoost, admission);
  return injectionPatch(pod, [...withoutSlots(held, boosts), ...sizesAfter(boosts)], {
    ...(held.length > 0 && { [ANNOTATIONS.injectedResources]: JSON.stringify(toContainerResources(held)) }),
    ...(boosts.length > 0 && { [ANNOTATIONS.startupBoost]: boostMark(boosts) }),
  });
}

function injectionFor(pod: Pod, state: State, { limitRanges, quotas }: Admission): SizedSlot[] {
  if (hasPodLevelResources(pod.spec)) return [];
  const change = changeUnderWay(state);
  const sizes = state.holds
    .flatMap((hold) => {
      const move = change && findSlot(change.moves, hold);
      // New values are not handed out before they have proved themselves.
      return (move ? change.method === 'resize' && move.earlierHold : hold) || [];
    })
    // A pod that asks for something else comes from a template that someone has just edited.
    .filter(
      (hold) => !sameSize(hold.size, hold.declared) && sameSize(sizeAt(pod.spec, hold) ?? hold.size, hold.declared),
    );

  // The values must never be the reason that a pod is refused.
  const [before, after] = [pod.spec, withSizes(pod.spec, sizes)];
  const exceedsQuota = (spec: typeof before): boolean =>
    quotaShortfall(quotas, { before, after: spec, replaced: 0, added: 1 }) !== undefined;
  return (limitRangeViolation(limitRanges, after) ?? (exceedsQuota(after) && !exceedsQuota(before))) ? [] : sizes;
}

/** Other resources of the container, such as GPUs, stay. */
function injectionPatch(pod: Pod, sizes: readonly SizedSlot[], marks: Labels): JsonPatchOperation[] {
  if (sizes.length === 0) return [];
  const containers = [...groupBy(sizes, ({ container }) => container)].map(([name, own]) => {
    const list = listHolding(pod.spec, name);
    const index = (pod.spec[list] ?? []).findIndex((container) => container.name === name);
    const resources = containerIn(pod.spec, name)?.resources;
    const merged = (values: ResourceList | undefined, field: keyof Size): ResourceList => ({
      ...values,
      ...Object.fromEntries(own.map(({ resource, size }) => [resource, formatOptionalQuantity(size[field], resource)])),
    });
    const value = {
      ...resources,
      requests: merged(resources?.requests, 'request'),
      limits: merged(resources?.limits, 'limit'),
    };
    return { path: `/spec/${list}/${index}/resources`, value };
  });
  const annotations = { ...pod.metadata.annotations, ...marks };
  return [...containers, { path: '/metadata/annotations', value: annotations }].map((operation) => ({
    op: 'add',
    ...operation,
  }));
}
