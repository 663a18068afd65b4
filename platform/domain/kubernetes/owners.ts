import type { WorkloadKind, WorkloadRef } from '../../../generated/models.ts';
import {
  descriptorOf,
  DESCRIPTORS,
  groupOf,
  INTERMEDIATES,
  isIntermediate,
  NODE,
  parseKind,
  traitsOf,
  type Intermediate,
} from './kinds.ts';
import type { KubeObject, TargetRef } from './objects.ts';
import { controllerOf } from './pods.ts';

export function refersTo(target: TargetRef | undefined, { namespace, kind, name }: WorkloadRef): boolean {
  const workload = asWorkload(target, namespace);
  return workload?.kind === kind && workload.name === name;
}

/**
 * Undefined for what the agent never changes: runs and static pods, and an operator's kind that has the name of one
 * with a descriptor, since advice for that name may be the other's.
 */
export function asWorkload(target: TargetRef | undefined, namespace: string): WorkloadRef | undefined {
  if (!target) return undefined;
  const { kind, name, apiVersion } = target;
  const descriptor = descriptorOf(kind);
  const { hasGeneratedNames, runsToCompletion } = traitsOf(kind);
  const isWorkload = descriptor
    ? groupOf(apiVersion ?? descriptor.apiVersion) === groupOf(descriptor.apiVersion)
    : parseKind(kind) === kind && !(hasGeneratedNames || runsToCompletion || isIntermediate(kind) || kind === NODE);
  return isWorkload ? { namespace, kind, name } : undefined;
}

/**
 * The top of a pod's chain of controllers. The first pod of a new ReplicaSet or Job can be seen before that is. Only
 * then does the name decide, and there is no UID.
 */
export function topOwnerOf(
  pod: KubeObject,
  find: (kind: Intermediate, name: string) => KubeObject | undefined,
): (TargetRef & { uid?: string }) | undefined {
  const owner = controllerOf(pod);
  if (!owner || !isIntermediate(owner.kind)) return owner;
  const between = find(owner.kind, owner.name);
  if (between) return controllerOf(between);
  const { usualOwner, suffix } = INTERMEDIATES[owner.kind];
  const labelled = DESCRIPTORS.find(({ podLabel }) => podLabel && pod.metadata.labels?.[podLabel] !== undefined);
  const kind = labelled?.through === owner.kind ? labelled.kind : usualOwner;
  return suffix.test(owner.name) ? { kind, name: owner.name.replace(suffix, '') } : undefined;
}

/** Those through which an owner of this kind has the pods that are sized with it. An operator's Jobs are chores. */
export function intermediatesOf(kind: WorkloadKind): Intermediate[] {
  const descriptor = descriptorOf(kind);
  if (descriptor) return descriptor.through ? [descriptor.through] : [];
  return Object.keys(INTERMEDIATES)
    .filter(isIntermediate)
    .filter((one) => !traitsOf(one).runsToCompletion);
}
