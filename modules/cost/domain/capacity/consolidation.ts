// Which of the things in a capacity report would stop the autoscaler in charge from removing a node, and what helps.
import type {
  CapacityDisruptionBudget,
  CapacityNode,
  CapacityNodePool,
  CapacityPDB,
  CapacityPod,
  CapacityPodReason,
  CapacityReport,
  ConsolidationBlocker,
  NodeAutoscalerKind,
  WorkloadRef,
} from '../../../../generated/models.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { workloadId, workloadKey } from '../../../../platform/domain/workload.ts';

export interface PoolNeed {
  pool: CapacityNodePool;
  nodes: number;
  /** The nodes that its pods would fill. */
  needed: number;
}

type Wording = Pick<ConsolidationBlocker, 'type' | 'message' | 'fix'>;
type Finding = ConsolidationBlocker & { workload?: WorkloadRef };
type AutoscalerOf = (pool: string | undefined) => NodeAutoscalerKind;

const POD_RULES: Record<CapacityPodReason, Wording & { heededBy: NodeAutoscalerKind }> = {
  'do-not-disrupt': {
    heededBy: 'karpenter',
    type: 'do-not-disrupt-pod',
    message: 'The pod is marked do-not-disrupt, so Karpenter leaves its node alone.',
    fix: 'Remove the annotation karpenter.sh/do-not-disrupt from the pod template if the pod can be moved.',
  },
  'safe-to-evict-false': {
    heededBy: 'cluster-autoscaler',
    type: 'safe-to-evict-false',
    message: 'The pod is marked as not safe to evict, so Cluster Autoscaler keeps its node.',
    fix: 'Remove the annotation cluster-autoscaler.kubernetes.io/safe-to-evict from the pod template if it can be moved.',
  },
  'local-storage': {
    heededBy: 'cluster-autoscaler',
    type: 'local-storage',
    message: 'The pod keeps data on its node, in an emptyDir or a hostPath, so Cluster Autoscaler keeps that node.',
    fix: 'If the data can go, annotate the pod with cluster-autoscaler.kubernetes.io/safe-to-evict: "true".',
  },
};

/** Those that hold the most come first: pools, disruption budgets, nodes, pods. */
export function findBlockers(
  cluster: string,
  report: CapacityReport,
  pools: readonly PoolNeed[],
): ConsolidationBlocker[] {
  const running = pools.filter(({ nodes }) => nodes > 0);
  const autoscalerOf = autoscalersIn(report, running);
  const findings: Finding[] = [
    ...running.flatMap(blockersOfPool),
    ...blockersOfBudgets(report, running, autoscalerOf),
    ...report.nodes.flatMap((node) => blockersOfNode(node, autoscalerOf(node.nodePool))),
    ...(report.pods ?? []).flatMap((pod) => blockersOfPod(pod, autoscalerOf(pod.nodePool))),
  ];
  return findings.map(({ workload, ...blocker }) => ({
    ...blocker,
    nodePool: blocker.nodePool === '' ? undefined : blocker.nodePool,
    workloadId: workload && workloadId(cluster, workload),
  }));
}

function autoscalersIn({ autoscalers = [] }: CapacityReport, running: readonly PoolNeed[]): AutoscalerOf {
  const managed = new Map(
    running.flatMap(({ pool: { name, autoscaler } }) => (autoscaler === 'none' ? [] : [[name, autoscaler]])),
  );
  // Cluster Autoscaler's groups are matched to pools by name. Where none matched, it may be in charge of any of them.
  const isUnmatched =
    autoscalers.some(({ kind }) => kind === 'cluster-autoscaler') &&
    ![...managed.values()].includes('cluster-autoscaler');
  return (pool = '') => managed.get(pool) ?? (isUnmatched ? 'cluster-autoscaler' : 'none');
}

function blockersOfPool({ pool, needed }: PoolNeed): Finding[] {
  const { name, autoscaler, minNodes = 0 } = pool;
  const isKarpenter = autoscaler === 'karpenter';
  const found = isKarpenter ? karpenterSettings(pool) : [];
  if (autoscaler !== 'none' && minNodes > needed) {
    found.push({
      type: 'node-pool-minimum',
      message: `The pool keeps at least ${countOf(minNodes, 'node')}, and its pods would fill ${needed}.`,
      fix: `Lower ${isKarpenter ? 'spec.replicas of the NodePool' : 'the minimum size of the node group'} to ${needed}.`,
    });
  }
  const object = pool.object ?? { kind: isKarpenter ? 'NodePool' : 'NodeGroup', name };
  return found.map((wording) => ({ ...wording, object, nodePool: name }));
}

function karpenterSettings({ consolidationPolicy, consolidateAfter, budgets = [] }: CapacityNodePool): Wording[] {
  const found: Wording[] = [];
  if (consolidateAfter === 'Never') {
    found.push({
      type: 'consolidation-policy',
      message: 'consolidateAfter is Never, so Karpenter does not consolidate this pool.',
      fix: 'Set spec.disruption.consolidateAfter to a duration, such as 5m.',
    });
  } else if (consolidationPolicy === 'WhenEmpty') {
    found.push({
      type: 'consolidation-policy',
      message: 'The policy is WhenEmpty, so Karpenter removes no node that still has a pod.',
      fix: 'Set spec.disruption.consolidationPolicy to WhenEmptyOrUnderutilized.',
    });
  }
  const closed = budgets.filter(stopsConsolidation);
  const budget = closed.find(({ schedule }) => !schedule) ?? closed[0];
  if (budget) {
    const when = budget.schedule ? ` for ${budget.duration ?? 'a time'} on the schedule ${budget.schedule}` : '';
    found.push({
      type: 'disruption-budget-zero',
      message: `A disruption budget lets Karpenter disrupt no node${when}.`,
      fix: 'Allow at least one node in spec.disruption.budgets, or limit that budget to the reason Drifted.',
    });
  }
  return found;
}

function stopsConsolidation({ nodes, reasons = [] }: CapacityDisruptionBudget): boolean {
  return /^0+%?$/.test(nodes) && (reasons.length === 0 || reasons.some((reason) => reason !== 'Drifted'));
}

function blockersOfBudgets(
  { pdbs = [], podGroups }: CapacityReport,
  running: readonly PoolNeed[],
  autoscalerOf: AutoscalerOf,
): Finding[] {
  const groupsOf = groupBy(podGroups, ({ workload }) => workload && workloadKey(workload));
  const everywhere = running.map(({ pool }) => pool.name);
  return pdbs.flatMap((budget) => {
    const { workload, disruptionsAllowed } = budget;
    const own = unique((workload && groupsOf.get(workloadKey(workload)))?.map(({ nodePool }) => nodePool) ?? []);
    const isHeeded = (own.length > 0 ? own : everywhere).some((pool) => autoscalerOf(pool) !== 'none');
    if (!isHeeded || disruptionsAllowed > 0 || traitsOf(workload?.kind).onEveryNode) return [];
    return [{ ...describeBudget(budget), nodePool: own.length === 1 ? own[0] : undefined }];
  });
}

function describeBudget({ namespace, name, workload, currentHealthy = 0, expectedPods = 0 }: CapacityPDB): Finding {
  const unhealthy = expectedPods - currentHealthy;
  return {
    type: 'pdb-zero-disruptions',
    object: { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', namespace, name },
    workload,
    message: 'The budget allows no eviction, so no node with one of its pods can be drained.',
    fix:
      unhealthy > 0
        ? `Repair the ${countOf(unhealthy, 'unhealthy pod')}, or loosen the budget.`
        : 'Add a replica, or set maxUnavailable to at least 1.',
  };
}

function blockersOfNode(node: CapacityNode, autoscaler: NodeAutoscalerKind): Finding[] {
  const where = { object: { apiVersion: 'v1', kind: 'Node', name: node.name }, nodePool: node.nodePool };
  if (autoscaler === 'karpenter' && node.doNotDisrupt) {
    const message = 'The node is marked do-not-disrupt, so Karpenter leaves it alone.';
    const fix = 'Remove the annotation karpenter.sh/do-not-disrupt from the node.';
    return [{ type: 'do-not-disrupt-node', ...where, message, fix }];
  }
  if (autoscaler === 'cluster-autoscaler' && node.scaleDownDisabled) {
    const message = 'Scale-down is disabled for the node, so Cluster Autoscaler keeps it.';
    const fix = 'Remove the annotation cluster-autoscaler.kubernetes.io/scale-down-disabled from the node.';
    return [{ type: 'scale-down-disabled', ...where, message, fix }];
  }
  return [];
}

function blockersOfPod(pod: CapacityPod, autoscaler: NodeAutoscalerKind): Finding[] {
  const { namespace, name, nodePool, workload } = pod;
  if (traitsOf(workload?.kind).onEveryNode) return [];
  return unique(pod.reasons).flatMap((reason) => {
    const { heededBy, ...wording } = POD_RULES[reason];
    const object = { apiVersion: 'v1', kind: 'Pod', namespace, name };
    return heededBy === autoscaler ? [{ ...wording, object, nodePool, workload }] : [];
  });
}
