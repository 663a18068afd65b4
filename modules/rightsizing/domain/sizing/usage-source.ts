import type { WorkloadRef } from '../../../../generated/models.ts';
import { getOrCreate } from '../../../../platform/domain/collections.ts';
import { PodSeries, type Grid } from '../../../../platform/domain/series.ts';
import { workloadKey, type Workload } from '../../../../platform/domain/workload.ts';
import type { Rates } from './savings.ts';

/**
 * Where one cluster's usage comes from. A source answers completely or throws a SourceError: it never passes off a
 * part as the whole, because missing samples would read as low usage.
 */
export interface UsageSource {
  /** What is declared at `until`, or was shortly before. */
  readInventory(request: InventoryRequest): Promise<Inventory>;
  /**
   * Many workloads at once, each signal on its own grid. The caller chooses the batch, which bounds memory, and the
   * period, so one that keeps earlier steps can ask for the new ones alone.
   */
  readUsage(request: UsageRequest): Promise<Usage>;
  /** After a read that gave nothing to size: what is missing, and how to get it. */
  explainNoData(request: InventoryRequest): Promise<string>;
}

/** The same source, with each inventory passed through `change`. */
export function mapInventory(source: UsageSource, change: (inventory: Inventory) => Promise<Inventory>): UsageSource {
  return {
    readInventory: async (request) => change(await source.readInventory(request)),
    readUsage: (request) => source.readUsage(request),
    explainNoData: (request) => source.explainNoData(request),
  };
}

export interface InventoryRequest {
  until: number;
  /** Empty for all. */
  namespaces: readonly string[];
  /** How far back to look for the pods of a workload that has none now. A day unless given. */
  window?: number;
}

export interface Inventory {
  workloads: Workload[];
  /** Present when the source knows what the cluster's nodes cost. */
  rates?: Rates;
  /** What was left out or cannot be checked, as whole sentences. */
  warnings: string[];
}

export interface UsageRequest {
  workloads: readonly (WorkloadRef & Pick<Workload, 'groupsBy'>)[];
  /** Nothing later is read, even if the last step of a grid reaches past it. */
  until: number;
  /** A source leaves out the signals that it does not have. */
  grids: Partial<Record<Signal, Grid>>;
  /** For a source that takes a while: an estimate, from 0 to 1, that never falls. */
  onProgress?: (share: number) => void;
}

export type Signal = ContainerSignal | WorkloadSignal;

export type ContainerSignal =
  | 'cpu' // cores, the mean within the step
  | 'memory' // bytes, the peak within the step
  | 'throttling' // the share of CFS periods that were throttled
  | 'restarts' // events within the step
  | 'oomKills'
  | 'oomLimit' // bytes: the memory limit that a pod had when it was killed, in the step of the kill
  | 'cpuRequest' // cores
  | 'cpuLimit'
  | 'memoryRequest' // bytes
  | 'memoryLimit';

export type WorkloadSignal =
  | 'lifetime' // the share of the step for which a pod ran, whether or not it was measured
  | 'autoscalerReplicas' // the peak within the step
  | 'gpuUtilization' // percent, the mean of a pod's GPUs
  | 'gpuMemoryUsed'; // bytes, on a pod's fullest GPU

export type ContainerUsage = Partial<Record<ContainerSignal, PodSeries>>;

export interface WorkloadUsage extends Partial<Record<WorkloadSignal, PodSeries>> {
  containers: Map<string, ContainerUsage>;
  /** The signals that the source can tell apart by node group, for a workload that has some. */
  nodeGroups?: Map<string, Map<string, ContainerUsage>>;
  /** By container, where the source can tell one run of it from the next. */
  starts?: Map<string, Start[]>;
}

/** The first steps of one run of a container. */
export interface Start {
  /** The first of them, on the grid of `cpu`. */
  index: number;
  /** Cores, for up to `STEPS_OF_A_START`. NaN is a step without data. */
  cpu: number[];
}

export const STEPS_OF_A_START = 6;

export class Usage {
  readonly #workloads = new Map<string, WorkloadUsage>();

  of(workload: WorkloadRef): WorkloadUsage {
    return getOrCreate(this.#workloads, workloadKey(workload), () => ({ containers: new Map() }));
  }

  /** The series for a source to add to. */
  containerSeries(
    workload: WorkloadRef & { nodeGroup?: string },
    container: string,
    signal: ContainerSignal,
    grid: Grid,
  ): PodSeries {
    const { nodeGroup } = workload;
    const whole = this.of(workload);
    const containers = nodeGroup
      ? getOrCreate(
          (whole.nodeGroups ??= new Map<string, WorkloadUsage['containers']>()),
          nodeGroup,
          () => new Map<string, ContainerUsage>(),
        )
      : whole.containers;
    const usage = getOrCreate(containers, container, (): ContainerUsage => ({}));
    // No running container holds no memory. Such a reading is of one that has ended, or of a broken exporter.
    return (usage[signal] ??= new PodSeries(grid, signal === 'memory' ? Number.MIN_VALUE : 0));
  }

  /** Those of its node groups too. */
  everyContainerOf(workload: WorkloadRef): ContainerUsage[] {
    const { containers, nodeGroups } = this.of(workload);
    return [containers, ...(nodeGroups?.values() ?? [])].flatMap((own) => [...own.values()]);
  }

  workloadSeries(workload: WorkloadRef, signal: WorkloadSignal, grid: Grid): PodSeries {
    return (this.of(workload)[signal] ??= new PodSeries(grid));
  }
}
