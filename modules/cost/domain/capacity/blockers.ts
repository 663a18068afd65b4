// What keeps an autoscaler from removing a node.
import type { CapacityPDB, CapacityPod, CapacityPodReason } from '../../../../generated/models.ts';
import { compareText, groupBy, unique } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod, PodDisruptionBudget } from '../../../../platform/domain/kubernetes/objects.ts';
import { controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { selects } from '../../../../platform/domain/kubernetes/selectors.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { PlacedPod } from './pod-groups.ts';
import { DO_NOT_DISRUPT } from './pools.ts';

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const DISPOSABLE_VOLUMES = 'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes';
const STATIC_POD = 'kubernetes.io/config.mirror';
export const CAPACITY_POD_ANNOTATIONS = [DO_NOT_DISRUPT, SAFE_TO_EVICT, DISPOSABLE_VOLUMES, STATIC_POD];

export function blockingPods(pods: readonly PlacedPod[]): CapacityPod[] {
  return pods
    .flatMap(({ pod, nodePool, workload }) => {
      const { namespace = '', name } = pod.metadata;
      const reasons = goesWithItsNode(pod) ? [] : reasonsOf(pod);
      return reasons.length > 0 ? [{ namespace, name, node: pod.spec.nodeName, nodePool, workload, reasons }] : [];
    })
    .sort(byName);
}

export function exhaustedBudgets(budgets: readonly PodDisruptionBudget[], pods: readonly PlacedPod[]): CapacityPDB[] {
  const byNamespace = groupBy(pods, ({ pod }) => pod.metadata.namespace);
  return budgets
    .flatMap(({ metadata: { namespace = '', name }, spec, status = {} }) => {
      const { disruptionsAllowed = 0, currentHealthy, desiredHealthy, expectedPods } = status;
      if (disruptionsAllowed > 0) return [];
      const guarded = (byNamespace.get(namespace) ?? []).filter(({ pod }) =>
        selects(spec.selector, pod.metadata.labels),
      );
      // A budget without pods also allows no disruption, but it holds no node.
      if (guarded.length === 0) return [];
      const owners = unique(guarded.map(({ workload }) => workload && workloadKey(workload)));
      const workload = owners.length === 1 ? guarded[0]?.workload : undefined;
      return [{ namespace, name, disruptionsAllowed, currentHealthy, desiredHealthy, expectedPods, workload }];
    })
    .sort(byName);
}

function goesWithItsNode(pod: Pod): boolean {
  return traitsOf(controllerOf(pod)?.kind).onEveryNode || pod.metadata.annotations?.[STATIC_POD] !== undefined;
}

function reasonsOf(pod: Pod): CapacityPodReason[] {
  const { annotations = {} } = pod.metadata;
  const reasons: CapacityPodReason[] = [];
  if (annotations[DO_NOT_DISRUPT] === 'true') reasons.push('do-not-disrupt');
  if (annotations[SAFE_TO_EVICT] === 'false') reasons.push('safe-to-evict-false');
  if (annotations[SAFE_TO_EVICT] !== 'true' && keepsLocalData(pod)) reasons.push('local-storage');
  return reasons;
}

function keepsLocalData({ metadata, spec: { volumes = [] } }: Pod): boolean {
  const disposable: unknown[] = metadata.annotations?.[DISPOSABLE_VOLUMES]?.split(',') ?? [];
  return volumes
    .filter((volume) => !('name' in volume && disposable.includes(volume.name)))
    .some(
      ({ hostPath, emptyDir }) => hostPath !== undefined || (emptyDir !== undefined && emptyDir.medium !== 'Memory'),
    );
}

function byName(a: { namespace: string; name: string }, b: { namespace: string; name: string }): number {
  return compareText(a.namespace, b.namespace) || compareText(a.name, b.name);
}
