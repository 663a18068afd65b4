// Nodes of about one size. Metrics and Node objects both tell that, whatever a cloud calls its pools.
import { CORE, GIB } from '../quantity.ts';
import type { Amounts } from '../workload.ts';
import type { Node, PodSpec } from './objects.ts';
import { amountIn } from './sizes.ts';

/** Such as `4cpu-16Gi`. What a node keeps for itself varies, so both amounts are rounded up to a power of two. */
export function nodeGroupOf({ cpu, memory }: Amounts): string | undefined {
  const roundedUp = (amount: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(amount)));
  return cpu && memory ? `${roundedUp(cpu / CORE)}cpu-${roundedUp(memory / GIB)}Gi` : undefined;
}

export function groupOfNode(node: Node | undefined): string | undefined {
  const allocatable = node?.status?.allocatable;
  return nodeGroupOf({ cpu: amountIn(allocatable, 'cpu'), memory: amountIn(allocatable, 'memory') });
}

/** Smallest first. */
export function compareNodeGroups(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

/** A DaemonSet's controller names the node in the pod's affinity, before any scheduler has seen it. */
export function destinedNode({ nodeName, affinity }: PodSpec): string | undefined {
  const [term] = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const names = term?.matchFields?.find(({ operator }) => operator === 'In')?.values;
  return nodeName ?? (names?.length === 1 ? names[0] : undefined);
}
