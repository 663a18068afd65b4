import type { WorkloadRef } from '../../../generated/models.ts';
import { parseTime } from '../time.ts';
import type {
  Condition,
  ContainerSpec,
  ContainerStatus,
  KubeObject,
  Node,
  OwnerReference,
  Pod,
  PodDisruptionBudget,
  PodSpec,
} from './objects.ts';

export function controllerOf(object: KubeObject): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find(({ controller }) => controller);
}

/** Neither finished nor on its way out. */
export function isLive(pod: Pod): boolean {
  return !pod.metadata.deletionTimestamp && !['Succeeded', 'Failed'].includes(pod.status?.phase ?? '');
}

export function isReady(pod: Pod): boolean {
  return trueCondition(pod, 'Ready') !== undefined;
}

export function readySince(pod: Pod): number | undefined {
  const ready = trueCondition(pod, 'Ready');
  return ready && (ready.lastTransitionTime ? parseTime(ready.lastTransitionTime) : 0);
}

/** A pod that no node has started has never been ready. */
export function unreadySince(pod: Pod): number | undefined {
  const ready = pod.status?.conditions?.find(({ type }) => type === 'Ready');
  if (ready?.status === 'True') return undefined;
  return ready?.lastTransitionTime ? parseTime(ready.lastTransitionTime) : 0;
}

export function isRunning(pod: Pod): boolean {
  return pod.status?.phase === 'Running';
}

/** Why the node has not carried out the pod's latest resize. An answer to an earlier resize does not count. */
export function resizeObstacle(pod: Pod): 'Infeasible' | 'Deferred' | undefined {
  const pending = trueCondition(pod, 'PodResizePending');
  if (!pending || (pending.observedGeneration ?? Infinity) < (pod.metadata.generation ?? 0)) return undefined;
  return pending.reason === 'Infeasible' ? 'Infeasible' : 'Deferred';
}

export function hasResizeCondition(pod: Pod): boolean {
  return ['PodResizePending', 'PodResizeInProgress'].some((type) => trueCondition(pod, type));
}

function trueCondition(pod: Pod, type: string): Condition | undefined {
  return pod.status?.conditions?.find((condition) => condition.type === type && condition.status === 'True');
}

export function allContainers(spec: PodSpec): ContainerSpec[] {
  return [...spec.containers, ...(spec.initContainers ?? [])];
}

/** The containers that run side by side for the whole life of the pod. */
export function runningContainers(spec: PodSpec): ContainerSpec[] {
  return [...spec.containers, ...(spec.initContainers ?? []).filter(isSidecar)];
}

export function isSidecar(initContainer: ContainerSpec): boolean {
  return initContainer.restartPolicy === 'Always';
}

export function containerIn(spec: PodSpec, name: string): ContainerSpec | undefined {
  return allContainers(spec).find((container) => container.name === name);
}

/** The field of a pod spec that lists this container. */
export function listHolding(spec: PodSpec, name: string): 'containers' | 'initContainers' {
  return spec.initContainers?.some((container) => container.name === name) ? 'initContainers' : 'containers';
}

export function containerStatusIn({ status }: Pod, name: string): ContainerStatus | undefined {
  const statuses = [...(status?.containerStatuses ?? []), ...(status?.initContainerStatuses ?? [])];
  return statuses.find((container) => container.name === name);
}

export function restartsOnResize(container: ContainerSpec | undefined, resource: string): boolean {
  const policy = container?.resizePolicy?.find(({ resourceName }) => resourceName === resource);
  return policy?.restartPolicy === 'RestartContainer';
}

/** Such as `limits.memory`, for a variable that the downward API fills in from a container's resources. */
export function resourceFieldOf({ valueFrom }: { valueFrom?: unknown }): string | undefined {
  return (valueFrom as { resourceFieldRef?: { resource?: string } } | null | undefined)?.resourceFieldRef?.resource;
}

export interface ClusterState {
  now: number;
  nodes: readonly Node[];
  pods: readonly Pod[];
  budgets: readonly PodDisruptionBudget[];
  workloadOf: (pod: Pod) => WorkloadRef | undefined;
}
