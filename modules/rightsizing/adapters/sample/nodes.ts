import { ResourceName, type CapacityReport } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import type { NodeRoom } from '../../../../platform/domain/workload.ts';
import { roomOn } from '../../domain/sizing/node-room.ts';
import type { SampleCluster, SampleWorkload } from './fleet.ts';
import { resourcesOf } from './history.ts';

const POOL = 'general';
const NODE = { instanceType: 'm6i.2xlarge', capacityType: 'on-demand', allocatable: { cpu: '7910m', memory: '29Gi' } };
const ROOM = { cpu: 7910, memory: 29 * GIB };
const FILLED = 0.85;

/** On the pool's nodes, which are all alike and as full as each other. Undefined for a workload on GPU nodes. */
export function sampleRoom({ workloads }: SampleCluster, workload: SampleWorkload): NodeRoom | undefined {
  if (workload.gpu) return undefined;
  const daemons = workloads.filter((other) => traitsOf(other.kind).onEveryNode && other !== workload);
  const ofDaemons = (resource: ResourceName): number => sumOf(daemons, (daemon) => podRequest(daemon, resource));
  const ofOthers = (resource: ResourceName): number => ROOM[resource] * FILLED - podRequest(workload, resource);
  const node = {
    allocatable: ROOM,
    daemons: { cpu: ofDaemons('cpu'), memory: ofDaemons('memory') },
    requested: { cpu: ofOthers('cpu'), memory: ofOthers('memory') },
  };
  return roomOn(workload.kind, [node]);
}

function podRequest({ containers }: SampleWorkload, resource: ResourceName): number {
  return sumOf(containers, ({ requests }) => requests[resource] ?? 0);
}

/** One Karpenter pool that holds today's requests, and a budget that keeps one of its nodes. GPU nodes are left out. */
export function sampleNodes({ workloads }: SampleCluster, now: number): CapacityReport {
  const running = workloads.filter(({ gpu, kind }) => !gpu && !traitsOf(kind).runsToCompletion);
  const nodesFor = (resource: ResourceName): number =>
    sumOf(running, (workload) => workload.replicas * podRequest(workload, resource)) / (ROOM[resource] * FILLED);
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
      daemonSet: traitsOf(kind).onEveryNode,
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
