import type { WorkloadRef } from '../../../generated/models.ts';
import { descriptorOf, groupOf, INTERMEDIATES, isIntermediate, type Intermediate } from './kinds.ts';
import type { KubeObject, TargetRef } from './objects.ts';
import { controllerOf } from './pods.ts';

export function refersTo(target: TargetRef | undefined, { namespace, kind, name }: WorkloadRef): boolean {
  const workload = asWorkload(target, namespace);
  return workload?.kind === kind && workload.name === name;
}

/** Operators have kinds of the same names in groups of their own. */
export function asWorkload(target: TargetRef | undefined, namespace: string): WorkloadRef | undefined {
  const descriptor = descriptorOf(target?.kind);
  if (!target || !descriptor) return undefined;
  const { apiVersion = descriptor.apiVersion, name } = target;
  return groupOf(apiVersion) === groupOf(descriptor.apiVersion)
    ? { namespace, kind: descriptor.kind, name }
    : undefined;
}

/** The first pod of a new ReplicaSet or Job can be seen before that is. Only then does the name decide. */
export function workloadBehind(
  pod: KubeObject,
  namespace: string,
  find: (kind: Intermediate, name: string) => KubeObject | undefined,
): WorkloadRef | undefined {
  const owner = controllerOf(pod);
  if (!owner || !isIntermediate(owner.kind)) return asWorkload(owner, namespace);
  const between = find(owner.kind, owner.name);
  if (between) return asWorkload(controllerOf(between), namespace);
  const { usualOwner: kind, suffix } = INTERMEDIATES[owner.kind];
  return suffix.test(owner.name) ? { namespace, kind, name: owner.name.replace(suffix, '') } : undefined;
}
