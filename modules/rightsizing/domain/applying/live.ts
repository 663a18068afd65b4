// Three views of a size: as the template writes it, as a new pod gets it, and as the pods run with it.
import type { ResourceName } from '../../../../generated/models.ts';
import type {
  ContainerSpec,
  LimitRange,
  LimitRangeItem,
  Pod,
  PodSpec,
} from '../../../../platform/domain/kubernetes/objects.ts';
import { withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import {
  allContainers,
  containerIn,
  containerStatusIn,
  hasResizeCondition,
  isLive,
  isReady,
  runningContainers,
} from '../../../../platform/domain/kubernetes/pods.ts';
import {
  amountIn,
  findSlot,
  sameSize,
  sizeAt,
  sized,
  sizeIn,
  slotsOf,
  type Size,
  type SizedSlot,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import type { Target } from './situation.ts';
import type { Hold } from './state.ts';

/** In a large workload some pod is always unready. Up to this share, that says nothing. */
export const UNREADY_SHARE = 0.1;

export function writtenSize({ object }: Target, slot: Slot): Size | undefined {
  return sizeAt(templateOf(object).spec, slot);
}

export function declaredSize(target: Target, slot: Slot): Size | undefined {
  const written = writtenSize(target, slot);
  return written && withDefaults(written, slot.resource, target.limitRanges);
}

/** What admission fills in. A request follows a written limit before any LimitRange has a say. */
export function withDefaults(size: Size, resource: ResourceName, limitRanges: readonly LimitRange[]): Size {
  const defaultOf = (field: 'default' | 'defaultRequest'): number | undefined =>
    limitRangeItems(limitRanges, 'Container')
      .map((item) => amountIn(item[field], resource))
      .find(Boolean);
  return {
    request: size.request ?? size.limit ?? defaultOf('defaultRequest'),
    limit: size.limit ?? defaultOf('default'),
  };
}

export function limitRangeItems(
  limitRanges: readonly LimitRange[],
  type: 'Container' | 'Pod',
): (LimitRangeItem & { name: string })[] {
  return limitRanges.flatMap(({ metadata: { name }, spec }) =>
    (spec.limits ?? []).filter((item) => item.type === type).map((item) => ({ ...item, name })),
  );
}

/** The most that any pod has, so that a bound on a decrease holds for each of them. */
export function liveSize(target: Target, holds: readonly Hold[], slot: Slot): Size | undefined {
  const declared = declaredSize(target, slot);
  if (!declared) return undefined;
  const hold = findSlot(holds, slot);
  const expected = hold?.size ?? declared;
  // A pod that has drifted back is repaired, which is no new change.
  const hasDrifted = (size: Size): boolean =>
    hold !== undefined && !hasSize(size, hold.size) && [hold.declared, hold.original].some((old) => hasSize(size, old));
  const sizes = target.pods
    .filter(isLive)
    .flatMap((pod) => sizeAt(pod.spec, slot) ?? [])
    .filter((size) => !hasDrifted(size));
  if (sizes.length === 0) return expected;
  const most = (field: keyof Size): number | undefined =>
    sizes.reduce((highest, size) => Math.max(highest, size[field] ?? 0), 0) || undefined;
  // A running pod cannot shed a limit, so one that lingers there is not what the workload has.
  return { request: most('request'), limit: expected.limit && (most('limit') ?? expected.limit) };
}

export function liveSizes(target: Target, holds: readonly Hold[]): SizedSlot[] {
  const slots = slotsOf(allContainers(templateOf(target.object).spec));
  return slots.map((slot) => sized(slot, liveSize(target, holds, slot) ?? {}));
}

/** Where a rollback has raised a limit to the size of the node, because the workload is to have none. */
export function liftedLimits(target: Target, holds: readonly Hold[]): Slot[] {
  const isLifted = (pod: Pod, slot: Slot): boolean =>
    (sizeAt(pod.spec, slot)?.limit ?? 0) >=
    (amountIn(target.nodeOf(pod)?.status?.allocatable, slot.resource) ?? Infinity);
  return liveSizes(target, holds)
    .filter((slot) => slot.size.limit === undefined && target.pods.some((pod) => isLifted(pod, slot)))
    .map(({ container, resource }) => ({ container, resource }));
}

/** The nearest that a resize can bring a pod to `wanted`: a limit that it has stays. */
export function resizedTo(current: Size, wanted: Size): Size {
  const lingering = current.limit && Math.max(current.limit, wanted.request ?? 0);
  return { request: wanted.request, limit: wanted.limit ?? lingering };
}

export function hasSize(current: Size, wanted: Size): boolean {
  return sameSize(current, resizedTo(current, wanted));
}

/** The sizes that a resize would have to set for this pod to have `wanted`. */
export function resizesFor(pod: Pod, wanted: readonly SizedSlot[]): SizedSlot[] {
  return wanted
    .filter((slot) => isResizable(pod, slot))
    .flatMap(({ size, ...slot }) => {
      const current = sizeAt(pod.spec, slot) ?? {};
      return hasSize(current, size) ? [] : [{ ...slot, size: resizedTo(current, size) }];
    });
}

export function isResizable(pod: Pick<Pod, 'spec'>, slot: Slot): boolean {
  return runningContainers(pod.spec).some(({ name }) => name === slot.container);
}

/** The API server accepts a resize long before the node has carried it out, and also when it never will. */
export function isResizing(pod: Pod, slots: readonly Slot[]): boolean {
  const lags = (slot: Slot): boolean => {
    const status = containerStatusIn(pod, slot.container);
    if (!status?.resources || !status.state?.running) return false;
    const [actual, wanted = {}] = [sizeIn(status.resources, slot.resource), sizeAt(pod.spec, slot)];
    // A node reports the least share that it grants where nothing is requested.
    return actual.limit !== wanted.limit || (wanted.request !== undefined && actual.request !== wanted.request);
  };
  return hasResizeCondition(pod) || slots.some(lags);
}

export function isSettled(pod: Pod, slots: readonly Slot[]): boolean {
  return isReady(pod) && !isResizing(pod, slots);
}

/** The pod that the template would make now, with the containers that get injected into its pods. */
export function newPod(target: Target): PodSpec {
  const { spec } = templateOf(target.object);
  const declared = slotsOf(allContainers(spec)).map((slot) => sized(slot, declaredSize(target, slot) ?? {}));
  const own = withSizes(spec, declared);
  const running = target.pods.find(isLive)?.spec;
  const injected = (list: ContainerSpec[] = []): ContainerSpec[] => list.filter(({ name }) => !containerIn(spec, name));
  return {
    ...own,
    overhead: running?.overhead,
    priorityClassName: running?.priorityClassName ?? own.priorityClassName,
    containers: [...own.containers, ...injected(running?.containers)],
    initContainers: [...injected(running?.initContainers), ...(own.initContainers ?? [])],
  };
}
