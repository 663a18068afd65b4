import { WorkloadKind, type WorkloadRef } from '../../../generated/models.ts';
import type { KubeObject, TargetRef } from './objects.ts';
import { controllerOf } from './pods.ts';

const API_GROUPS = ['apps', 'batch'];

/** How Kubernetes names what stands between a workload and its pods. */
const BETWEEN = {
  ReplicaSet: { kind: 'Deployment', suffix: /-[a-z0-9]+$/ },
  Job: { kind: 'CronJob', suffix: /-\d+$/ },
} as const;

/** Operators have kinds of the same names in groups of their own. */
function isBuiltIn({ apiVersion = 'apps/v1' }: TargetRef): boolean {
  return API_GROUPS.includes(apiVersion.split('/')[0] ?? '');
}

export function refersTo(target: TargetRef | undefined, { kind, name }: WorkloadRef): boolean {
  return target?.kind === kind && target.name === name && isBuiltIn(target);
}

export function asWorkload(target: TargetRef | undefined, namespace: string): WorkloadRef | undefined {
  const kind = WorkloadKind.find((known) => known === target?.kind);
  return kind && target && isBuiltIn(target) ? { namespace, kind, name: target.name } : undefined;
}

/** The first pod of a new ReplicaSet or Job can be seen before that is. Only then does the name decide. */
export function workloadBehind(
  pod: KubeObject,
  namespace: string,
  find: (kind: keyof typeof BETWEEN, name: string) => KubeObject | undefined,
): WorkloadRef | undefined {
  const owner = controllerOf(pod);
  if (owner?.kind !== 'ReplicaSet' && owner?.kind !== 'Job') return asWorkload(owner, namespace);
  const between = find(owner.kind, owner.name);
  if (between) return asWorkload(controllerOf(between), namespace);
  const { kind, suffix } = BETWEEN[owner.kind];
  return suffix.test(owner.name) ? { namespace, kind, name: owner.name.replace(suffix, '') } : undefined;
}
