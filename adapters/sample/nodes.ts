import { sumOf } from '../../domain/collections.ts';
import { GIB } from '../../domain/quantity.ts';
import { formatTime } from '../../domain/time.ts';
import { ResourceName, type CapacityReport } from '../../generated/models.ts';
import type { SampleCluster } from './fleet.ts';
import { resourcesOf } from './history.ts';

const POOL = 'general';
const NODE = { instanceType: 'm6i.2xlarge', capacityType: 'on-demand', allocatable: { cpu: '7910m', memory: '29Gi' } };
const ROOM = { cpu: 7910, memory: 29 * GIB };
const FILLED = 0.85;

/** One Karpenter pool that holds today's requests, and a budget that keeps one of its nodes. GPU nodes are left out. */
export function sampleNodes({ workloads }: SampleCluster, now: number): CapacityReport {
  const running = workloads.filter(({ gpu, kind }) => !gpu && kind !== 'CronJob');
  const nodesFor = (resource: ResourceName): number =>
    sumOf(
      running,
      ({ replicas, containers }) => replicas * sumOf(containers, ({ requests }) => requests[resource] ?? 0),
    ) /
    (ROOM[resource] * FILLED);
  const length = Math.ceil(Math.max(...ResourceName.map(nodesFor)));
  const guarded = { namespace: 'payments', kind: 'StatefulSet', name: 'accounts-db' } as const;
  return {
    observedAt: formatTime(now),
    autoscalers: [{ kind: 'karpenter' }],
    nodePools: [{ name: POOL, autoscaler: 'karpenter', consolidationPolicy: 'WhenEmptyOrUnderutilized' }],
    nodes: Array.from({ length }, (_, index) => ({ ...NODE, name: `node-${index + 1}`, nodePool: POOL })),
    podGroups: running.map(({ namespace, kind, name, replicas, containers }) => ({
      workload: { namespace, kind, name },
      nodePool: POOL,
      daemonSet: kind === 'DaemonSet',
      count: replicas,
      containers: containers.map((container) => ({ name: container.name, ...resourcesOf(container) })),
    })),
    pdbs: [
      {
        namespace: guarded.namespace,
        name: guarded.name,
        disruptionsAllowed: 0,
        expectedPods: 1,
        currentHealthy: 1,
        desiredHealthy: 1,
        workload: guarded,
      },
    ],
  };
}
