import type { CapacityObjectRef, CapacityPodGroup, WorkloadRef } from '../../../../generated/models.ts';
import { compareText, getOrCreate } from '../../../../platform/domain/collections.ts';
import { descriptorOf, traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod, PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { controllerOf, isSidecar, runningContainers } from '../../../../platform/domain/kubernetes/pods.ts';
import { amountsIn, combine, NO_SIZE, plus, valuesOf, type Size } from './amounts.ts';

/** A pod that takes up room on a node. */
export interface PlacedPod {
  pod: Pod;
  nodePool: string;
  workload?: WorkloadRef;
}

export function groupPods(pods: readonly PlacedPod[]): CapacityPodGroup[] {
  const groups = new Map<string, CapacityPodGroup>();
  for (const placed of pods) {
    const shape = shapeOf(placed);
    getOrCreate(groups, JSON.stringify(shape), () => ({ ...shape, count: 0 })).count++;
  }
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, group]) => group);
}

function shapeOf({ pod, nodePool, workload }: PlacedPod): Omit<CapacityPodGroup, 'count'> {
  return {
    owner: ownerOf(pod, workload),
    workload,
    nodePool,
    daemonSet: traitsOf(controllerOf(pod)?.kind).onEveryNode || undefined,
    containers: runningContainers(pod.spec).map(({ name, resources }) => ({
      name,
      requests: valuesOf(amountsIn(resources?.requests)),
    })),
    initRequests: valuesOf(floorOf(pod.spec)),
    overhead: valuesOf(amountsIn(pod.spec.overhead)),
  };
}

/** The workload where there is one: ReplicaSets and Jobs come and go while the need for capacity stays. */
function ownerOf(pod: Pod, workload: WorkloadRef | undefined): CapacityObjectRef | undefined {
  const descriptor = descriptorOf(workload?.kind);
  if (workload && descriptor) {
    const { kind, namespace, name } = workload;
    return { apiVersion: descriptor.apiVersion, kind, namespace, name };
  }
  const owner = controllerOf(pod);
  if (!owner) return undefined;
  const namespace = owner.kind === 'Node' ? undefined : pod.metadata.namespace;
  return { apiVersion: owner.apiVersion, kind: owner.kind, namespace, name: owner.name };
}

/**
 * What the scheduler reserves however small the containers become: the pod's own requests, and each init container
 * together with the sidecars that started before it.
 */
function floorOf({ initContainers = [], resources }: PodSpec): Size {
  let floor = amountsIn(resources?.requests);
  let sidecars = NO_SIZE;
  for (const container of initContainers) {
    const running = plus(sidecars, amountsIn(container.resources?.requests));
    if (isSidecar(container)) sidecars = running;
    else floor = combine(floor, running, Math.max);
  }
  return floor;
}
