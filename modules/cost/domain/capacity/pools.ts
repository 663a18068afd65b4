// Nodes, and the pools that they belong to.
import type { CapacityNode, CapacityNodePool } from '../../../../generated/models.ts';
import { compareText, groupBy, maxBy, sumOf } from '../../../../platform/domain/collections.ts';
import { isSpot } from '../../../../platform/domain/kubernetes/node-labels.ts';
import type { KubeObject, Labels, Node } from '../../../../platform/domain/kubernetes/objects.ts';
import { amountsIn, valuesOf } from './amounts.ts';

/** A Karpenter NodePool. */
export interface NodePool extends KubeObject {
  spec?: {
    replicas?: number;
    template?: { spec?: { requirements?: { key: string; operator: string; values?: string[] }[] } };
    disruption?: Pick<CapacityNodePool, 'consolidationPolicy' | 'consolidateAfter' | 'budgets'>;
  };
}

/** One of the Cluster Autoscaler's. */
export interface NodeGroup {
  name: string;
  minSize: number;
  maxSize: number;
}

export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
export const CAPACITY_NODE_ANNOTATIONS = [DO_NOT_DISRUPT, SCALE_DOWN_DISABLED];

const KARPENTER_POOL = 'karpenter.sh/nodepool';
const KARPENTER_CAPACITY_TYPE = 'karpenter.sh/capacity-type';
const INSTANCE_TYPE = 'node.kubernetes.io/instance-type';
const POOL_LABELS = [
  KARPENTER_POOL,
  'eks.amazonaws.com/nodegroup',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
  'kwok-nodegroup',
];

/** Empty for a node in no pool. */
export function poolOf({ metadata: { labels } }: Node): string {
  return POOL_LABELS.map((label) => labels?.[label]).find(Boolean) ?? '';
}

export function describeNode(node: Node): CapacityNode {
  const { name, labels = {}, annotations = {} } = node.metadata;
  return {
    name,
    nodePool: poolOf(node),
    instanceType: labels[INSTANCE_TYPE] ?? labels['beta.kubernetes.io/instance-type'],
    capacityType: capacityTypeOf(labels),
    zone: labels['topology.kubernetes.io/zone'],
    allocatable: valuesOf(amountsIn(node.status?.allocatable)) ?? {},
    unschedulable: node.spec?.unschedulable,
    doNotDisrupt: annotations[DO_NOT_DISRUPT] === 'true' || undefined,
    scaleDownDisabled: annotations[SCALE_DOWN_DISABLED] === 'true' || undefined,
  };
}

/** In Karpenter's words, whichever cloud labelled the node. */
function capacityTypeOf(labels: Labels): string | undefined {
  const onEks = labels['eks.amazonaws.com/capacityType']?.toLowerCase().replace('_', '-');
  return labels[KARPENTER_CAPACITY_TYPE] ?? onEks ?? (isSpot((key) => labels[key]) ? 'spot' : undefined);
}

export function describePools(
  nodes: readonly Node[],
  nodePools: readonly NodePool[],
  nodeGroups: readonly NodeGroup[],
): CapacityNodePool[] {
  const pools = new Map<string, CapacityNodePool>();
  for (const node of nodes) {
    const name = poolOf(node);
    if (node.metadata.labels?.[KARPENTER_POOL]) pools.set(name, { name, autoscaler: 'karpenter' });
    else if (name && !pools.has(name)) pools.set(name, { name, autoscaler: 'none' });
  }
  for (const nodePool of nodePools) pools.set(nodePool.metadata.name, describeNodePool(nodePool));

  const unclaimed = [...pools.values()].flatMap(({ name, autoscaler }) => (autoscaler === 'none' ? [name] : [])).sort();
  // A pool that spans zones has a group in each.
  for (const [name, groups] of groupBy(nodeGroups, (group) => poolOfGroup(group.name, unclaimed))) {
    if (pools.get(name)?.autoscaler === 'karpenter') continue;
    const [minNodes, maxNodes] = [sumOf(groups, ({ minSize }) => minSize), sumOf(groups, ({ maxSize }) => maxSize)];
    pools.set(name, { name, autoscaler: 'cluster-autoscaler', minNodes, maxNodes });
  }
  return [...pools.values()].sort((a, b) => compareText(a.name, b.name));
}

/** Clouds build a group's name around the pool's, as in `eks-workers-1ac2` or `…/gke-prod-workers-8f3e-grp`. */
function poolOfGroup(group: string, pools: readonly string[]): string {
  const delimited = (name: string): string => `-${name.replaceAll('.', '-')}-`;
  const ownName = delimited(group.slice(group.lastIndexOf('/') + 1));
  const contained = pools.filter((pool) => ownName.includes(delimited(pool)));
  return maxBy(contained, (pool) => pool.length) ?? group;
}

function describeNodePool({ apiVersion, metadata: { name }, spec = {} }: NodePool): CapacityNodePool {
  const { replicas, template, disruption = {} } = spec;
  const allowed = (label: string): string[] | undefined => {
    const requirements = (template?.spec?.requirements ?? []).filter(
      ({ key, operator }) => key === label && operator === 'In',
    );
    return requirements[0]?.values
      ?.filter((value) => requirements.every(({ values }) => values?.includes(value)))
      .sort();
  };
  return {
    name,
    autoscaler: 'karpenter',
    object: { apiVersion, kind: 'NodePool', name },
    minNodes: replicas,
    instanceTypes: allowed(INSTANCE_TYPE),
    capacityTypes: allowed(KARPENTER_CAPACITY_TYPE),
    consolidationPolicy: disruption.consolidationPolicy,
    consolidateAfter: disruption.consolidateAfter,
    budgets: disruption.budgets?.map(({ nodes, schedule, duration, reasons }) => ({
      nodes,
      schedule,
      duration,
      reasons,
    })),
  };
}
