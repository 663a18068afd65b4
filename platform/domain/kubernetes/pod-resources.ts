// A pod as admission sees it: with totals and with a QoS class.
import { ResourceName } from '../../../generated/models.ts';
import { sumOf } from '../collections.ts';
import type { ContainerSpec, PodSpec } from './objects.ts';
import { allContainers, isSidecar, runningContainers } from './pods.ts';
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
