// A pod as admission sees it: with defaults, with totals and with a QoS class.
import { ResourceName } from '../../generated/models.ts';
import { sumOf } from '../collections.ts';
import type { ContainerSpec, PodSpec } from '../kubernetes/objects.ts';
import { allContainers, containerIn, isLive, isSidecar, runningContainers } from '../kubernetes/pods.ts';
import { templateOf } from '../kubernetes/workloads.ts';
import { declaredSize } from './live.ts';
import type { Target } from './situation.ts';
import { findSlot, sized, sizeIn, slotsOf, toResources, type Size, type SizedSlot } from './sizes.ts';

export function withSizes(pod: PodSpec, sizes: readonly SizedSlot[]): PodSpec {
  const resize = (container: ContainerSpec): ContainerSpec => {
    const own = slotsOf([container]).map(
      (slot) => findSlot(sizes, slot) ?? sized(slot, sizeIn(container.resources, slot.resource)),
    );
    return { ...container, resources: toResources(own) };
  };
  return { ...pod, containers: pod.containers.map(resize), initContainers: pod.initContainers?.map(resize) };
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

/** An init container counts only where it, with the sidecars started before it, needs more than the running pod. */
export function podTotal(pod: PodSpec, resource: ResourceName): Size {
  const total = (field: keyof Size): number | undefined => {
    const amountOf = ({ resources }: ContainerSpec): number => sizeIn(resources, resource)[field] ?? 0;
    const initPeaks = (pod.initContainers ?? []).map(
      (container, index, all) => amountOf(container) + sumOf(all.slice(0, index).filter(isSidecar), amountOf),
    );
    return Math.max(sumOf(runningContainers(pod), amountOf), ...initPeaks) || undefined;
  };
  return { request: total('request'), limit: total('limit') };
}

export function qosClass(pod: PodSpec): 'Guaranteed' | 'Burstable' | 'BestEffort' {
  const sizes = allContainers(pod).flatMap(({ resources }) =>
    ResourceName.map((resource) => sizeIn(resources, resource)),
  );
  if (sizes.every(({ request, limit }) => !request && !limit)) return 'BestEffort';
  return sizes.every(({ request, limit }) => limit && request === limit) ? 'Guaranteed' : 'Burstable';
}

export function hasPodLevelResources({ resources }: PodSpec): boolean {
  return Object.keys({ ...resources?.requests, ...resources?.limits }).length > 0;
}
