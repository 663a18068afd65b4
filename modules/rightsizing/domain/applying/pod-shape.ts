import type { ContainerSpec, PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { allContainers, containerIn, isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { sized, slotsOf } from '../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import { declaredSize } from './live.ts';
import type { Target } from './situation.ts';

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
