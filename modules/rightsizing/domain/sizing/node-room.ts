// How large a pod can grow and still be scheduled.
import type { WorkloadKind } from '../../../../generated/models.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { amountsOf, type Amounts, type NodeRoom } from '../../../../platform/domain/workload.ts';

/** A pod that runs on every node leaves the rest of each to the work that the node is for. */
const DAEMON_SHARE = 0.5;

/** A node, and what the pods of other workloads request on it. */
export interface NodeLoad {
  allocatable: Amounts;
  /** Of DaemonSets' pods alone, which no other pod can displace. */
  daemons: Amounts;
  /** Of all those pods. */
  requested: Amounts;
}

/** `nodes` are those that a DaemonSet runs on, or those that any other workload is known to be allowed on. */
export function roomOn(kind: WorkloadKind, nodes: readonly NodeLoad[]): NodeRoom | undefined {
  if (nodes.length === 0) return undefined;
  if (traitsOf(kind).onEveryNode) {
    return {
      requests: least(nodes.map(({ allocatable, requested }) => left(allocatable, requested, DAEMON_SHARE))),
      limits: least(nodes.map(({ allocatable }) => allocatable)),
    };
  }
  // Both resources come from one node, since a pod cannot take its CPU from one and its memory from another.
  return nodes
    .map(({ allocatable, daemons }) => ({ requests: left(allocatable, daemons), limits: allocatable }))
    .sort(({ requests: a }, { requests: b }) => (b.memory ?? 0) - (a.memory ?? 0) || (b.cpu ?? 0) - (a.cpu ?? 0))[0];
}

function left(allocatable: Amounts, taken: Amounts, share = 1): Amounts {
  return amountsOf((resource) => {
    const all = allocatable[resource];
    return all && Math.floor(Math.max(0, all - (taken[resource] ?? 0)) * share);
  });
}

function least(all: readonly Amounts[]): Amounts {
  return amountsOf((resource) => {
    const smallest = all.reduce((lowest, amounts) => Math.min(lowest, amounts[resource] ?? Infinity), Infinity);
    return Number.isFinite(smallest) ? smallest : undefined;
  });
}
