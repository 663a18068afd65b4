import type { CapacityAutoscaler, CapacityReport } from '../../../../generated/models.ts';
import { compareText } from '../../../../platform/domain/collections.ts';
import { isLive, type ClusterState } from '../../../../platform/domain/kubernetes/pods.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import { blockingPods, exhaustedBudgets } from './blockers.ts';
import { groupPods, type PlacedPod } from './pod-groups.ts';
import { describeNode, describePools, poolOf, type NodeGroup, type NodePool } from './pools.ts';

/** The most entries that the hub takes in each list. */
const LIMITS = { nodePools: 1000, nodes: 10_000, podGroups: 50_000, pdbs: 500, pods: 500 };

export interface ClusterAutoscalerStatus extends Omit<CapacityAutoscaler, 'kind'> {
  nodeGroups: NodeGroup[];
}

export interface NodeAutoscalers {
  nodePools: readonly NodePool[];
  clusterAutoscaler?: ClusterAutoscalerStatus;
}

/** Every list is sorted before it is cut, so the order of the input never shows. */
export function buildCapacityReport(state: ClusterState, autoscalers: NodeAutoscalers): CapacityReport {
  const placed = placedPods(state);
  const nodePools = describePools(state.nodes, autoscalers.nodePools, autoscalers.clusterAutoscaler?.nodeGroups ?? []);
  const nodes = state.nodes.map(describeNode).sort((a, b) => compareText(a.name, b.name));

  let truncated = false;
  const cut = <T>(items: T[], limit: number): T[] => {
    truncated ||= items.length > limit;
    return items.slice(0, limit);
  };
  return {
    observedAt: formatTime(state.now),
    autoscalers: describeAutoscalers(autoscalers),
    nodePools: cut(nodePools, LIMITS.nodePools),
    nodes: cut(nodes, LIMITS.nodes),
    podGroups: cut(groupPods(placed), LIMITS.podGroups),
    pdbs: cut(exhaustedBudgets(state.budgets, placed), LIMITS.pdbs),
    pods: cut(blockingPods(placed), LIMITS.pods),
    truncated,
  };
}

/** Apart from the times in them, which move even when nothing else does. */
export function sameCapacity(a: CapacityReport | undefined, b: CapacityReport): boolean {
  const timeless = (key: string, value: unknown): unknown =>
    key === 'observedAt' || key === 'lastProbeTime' ? undefined : value;
  return JSON.stringify(a, timeless) === JSON.stringify(b, timeless);
}

function placedPods({ nodes, pods, workloadOf }: ClusterState): PlacedPod[] {
  const pools = new Map(nodes.map((node) => [node.metadata.name, poolOf(node)]));
  return pods.flatMap((pod) => {
    const { nodeName } = pod.spec;
    if (!nodeName || !isLive(pod)) return [];
    const owner = workloadOf(pod);
    const workload = owner && { namespace: owner.namespace, kind: owner.kind, name: owner.name };
    return [{ pod, nodePool: pools.get(nodeName) ?? '', workload }];
  });
}

function describeAutoscalers({ nodePools, clusterAutoscaler }: NodeAutoscalers): CapacityAutoscaler[] {
  const found: CapacityAutoscaler[] = nodePools.length > 0 ? [{ kind: 'karpenter' }] : [];
  if (!clusterAutoscaler) return found;
  const { object, status, scaleDown, lastProbeTime } = clusterAutoscaler;
  return [...found, { kind: 'cluster-autoscaler', object, status, scaleDown, lastProbeTime }];
}
