import type {
  Autoscaler,
  JVMContainer,
  MemoryTarget,
  ResourceName,
  ResourceValues,
  WorkloadID,
  WorkloadRef,
} from '../../generated/models.ts';
import { compareText } from './collections.ts';
import { formatOptionalQuantity } from './quantity.ts';

/** A workload as it is declared today. */
export interface Workload extends WorkloadRef {
  containers: Container[];
  /** Without metrics, all that is known is that there is one. */
  autoscaler?: Autoscaler;
  gpu?: GpuAllocation;
  /** Absent when the source knows no nodes. */
  nodeRoom?: NodeRoom;
  /** For a workload with a pod on every node, where those are of several sizes: what each group's pods declare. */
  nodeGroups?: (Pick<Workload, 'containers' | 'nodeRoom'> & { name: string })[];
  /** With `nodeGroups`. The group of each node, also of those that have left, and of today's pods. */
  groupsBy?: Record<'node' | 'pod', ReadonlyMap<string, string | undefined>>;
  /** From someone who could read the pod template. Without it, JVMs are guessed from the image. */
  jvms?: JVMContainer[];
  memoryTargets?: MemoryTarget[];
  /** The source does not say what a container without requests has. */
  requestsUnknown?: boolean;
}

export interface Container {
  name: string;
  init?: boolean;
  /** Whether an init container keeps running, as `restartPolicy: Always` makes it. Absent when that is unknown. */
  sidecar?: boolean;
  image?: string;
  /** It gets more CPU until its pod is ready. */
  isBoosted?: boolean;
  requests: Amounts;
  limits: Amounts;
}

/** Millicores and bytes. An absent resource is not set. */
export type Amounts = Partial<Record<ResourceName, number>>;

/** The most that one pod can ask for, and the most that it can use, on its nodes. */
export type NodeRoom = Record<'requests' | 'limits', Amounts>;

export type { Autoscaler };

export interface GpuAllocation {
  /** The pods that hold GPUs now, each with the price of one GPU on its node. */
  pods: { gpus: number; node?: string; gpuHourUSD?: number }[];
  model?: string;
  memoryTotalBytes?: number;
}

export function hasRequests({ containers }: Workload): boolean {
  return containers.some(({ requests }) => requests.cpu !== undefined || requests.memory !== undefined);
}

export function amountsOf(amountOf: (resource: ResourceName) => number | undefined): Amounts {
  return { cpu: amountOf('cpu'), memory: amountOf('memory') };
}

export function formatAmounts({ cpu, memory }: Amounts): ResourceValues {
  return { cpu: formatOptionalQuantity(cpu, 'cpu'), memory: formatOptionalQuantity(memory, 'memory') };
}

/** Unique within a cluster. */
export function workloadKey({ namespace, kind, name }: Record<keyof WorkloadRef, string>): string {
  return `${namespace}/${kind}/${name}`;
}

export function workloadId(cluster: string, workload: WorkloadRef): WorkloadID {
  return `${cluster}/${workloadKey(workload)}`;
}

export function compareWorkloads(a: WorkloadRef, b: WorkloadRef): number {
  return compareText(a.namespace, b.namespace) || compareText(a.kind, b.kind) || compareText(a.name, b.name);
}

/** The reverse of `workloadKey`. */
export function parseWorkloadKey(key: string): WorkloadRef | undefined {
  const [namespace, kind, name, ...rest] = key.split('/');
  return namespace && kind && name && rest.length === 0 ? { namespace, kind, name } : undefined;
}
