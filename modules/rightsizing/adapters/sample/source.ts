import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { noise, seedOf } from '../../../../platform/domain/random.ts';
import { timeAt, type Grid, type PodSeries } from '../../../../platform/domain/series.ts';
import { alignDown, DAY, HOUR } from '../../../../platform/domain/time.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { STEP } from '../../domain/sizing/profiles.ts';
import {
  Usage,
  type ContainerSignal,
  type Inventory,
  type InventoryRequest,
  type UsageRequest,
  type UsageSource,
  type WorkloadSignal,
} from '../../domain/sizing/usage-source.ts';
import { doubled, sampleFleet, type SampleCluster, type SampleContainer, type SampleWorkload } from './fleet.ts';
import { withResizes } from './history.ts';
import { sampleRoom } from './nodes.ts';

/** A signal of one pod, given the time, a random number that belongs to that pod and time, and `daily` of the time. */
type Model<T> = (subject: T, time: number, random: number, load: number) => number | undefined;

const daily = (time: number): number => 1 + 0.3 * Math.sin((2 * Math.PI * time) / DAY);
/** The power is slow, and for most numbers too small to change a sum. */
const spike = (random: number): number => (random < 0.6 ? 0 : 1.2 * random ** 80);
const restartsAt = ({ restartsEvery }: SampleContainer, time: number): number =>
  restartsEvery && time % restartsEvery === 0 ? 1 : 0;
const cores = (millicores: number | undefined): number | undefined => millicores && millicores / 1000;

const CONTAINER_MODELS: Record<ContainerSignal, Model<SampleContainer>> = {
  cpu: ({ typical, limits }, _time, random, load) =>
    cores(Math.min(typical.cpu * load * (0.75 + 0.4 * random + spike(random)), limits.cpu ?? Infinity)),
  memory: ({ typical, limits }, _time, random, load) =>
    Math.round(Math.min(typical.memory * (0.7 + 0.25 * load + 0.08 * random), limits.memory ?? Infinity)),
  throttling: ({ throttling }, _time, _random, load) => throttling && throttling * load,
  restarts: restartsAt,
  oomKills: (container, time) => (container.oomKilled ? restartsAt(container, time) : 0),
  oomLimit: (container, time) =>
    container.oomKilled && restartsAt(container, time) ? container.limits.memory : undefined,
  cpuRequest: ({ requests }) => cores(requests.cpu),
  cpuLimit: ({ limits }) => cores(limits.cpu),
  memoryRequest: ({ requests }) => requests.memory,
  memoryLimit: ({ limits }) => limits.memory,
};

const WORKLOAD_MODELS: Record<WorkloadSignal, Model<SampleWorkload>> = {
  lifetime: () => 1,
  autoscalerReplicas: (workload, time) => workload.autoscaler && replicasAt(workload, time),
  gpuUtilization: ({ gpuLoad }, _time, random, load) => gpuLoad && gpuLoad.utilization * load * (0.9 + 0.2 * random),
  gpuMemoryUsed: ({ gpuLoad }) => gpuLoad?.memoryBytes,
};

/** Generates the usage of a sample cluster. The same moment always has the same values. */
export class SampleSource implements UsageSource {
  readonly #cluster: SampleCluster;

  constructor(cluster: SampleCluster) {
    this.#cluster = cluster;
  }

  readInventory({ namespaces }: InventoryRequest): Promise<Inventory> {
    const workloads = this.#cluster.workloads
      .filter(({ namespace }) => !namespaces.length || namespaces.includes(namespace))
      .map((workload) => ({ ...workload, nodeRoom: sampleRoom(this.#cluster, workload) }));
    return Promise.resolve({ workloads, warnings: [] });
  }

  readUsage({ workloads, grids, until }: UsageRequest): Promise<Usage> {
    const usage = new Usage();
    const wanted = new Set(workloads.map(workloadKey));
    for (const workload of this.#cluster.workloads.filter((one) => wanted.has(workloadKey(one)))) {
      const generator = { workload, until, name: `${this.#cluster.name}/${workloadKey(workload)}` };
      for (const [signal, grid] of Object.entries(grids) as [ContainerSignal | WorkloadSignal, Grid][]) {
        if (isWorkloadSignal(signal)) {
          const series = usage.workloadSeries(workload, signal, grid);
          fill(series, signal, generator, (time, random, load) =>
            WORKLOAD_MODELS[signal](workload, time, random, load),
          );
          continue;
        }
        for (const container of workload.containers.filter((one) => hasSignal(one, signal, grids))) {
          const series = usage.containerSeries(workload, container.name, signal, grid);
          const [model, earlier] = [CONTAINER_MODELS[signal], doubled(container)];
          fill(series, signal, generator, (time, random, load) =>
            model(time < (workload.halvedAt ?? -Infinity) ? earlier : container, time, random, load),
          );
        }
      }
    }
    return Promise.resolve(usage);
  }

  explainNoData({ namespaces }: InventoryRequest): Promise<string> {
    return Promise.resolve(`The sample cluster ${this.#cluster.name} has no namespace ${namespaces.join(' or ')}.`);
  }
}

function isWorkloadSignal(signal: string): signal is WorkloadSignal {
  return signal in WORKLOAD_MODELS;
}

/** Most containers come to no harm, and generating that would take as long as their usage. */
function hasSignal(container: SampleContainer, signal: ContainerSignal, grids: UsageRequest['grids']): boolean {
  if (signal === 'restarts' || signal === 'oomKills' || signal === 'oomLimit') return Boolean(container.restartsEvery);
  const isAboutThrottling = signal === 'throttling' || signal === 'cpuRequest' || signal === 'cpuLimit';
  return !isAboutThrottling || !grids.throttling || Boolean(container.throttling);
}

function replicasAt({ kind, autoscaler, replicas }: SampleWorkload, time: number): number {
  if (traitsOf(kind).runsToCompletion) return time % HOUR < 2 * STEP ? replicas : 0;
  return autoscaler ? Math.min(Math.round(replicas * daily(time)), autoscaler.maxReplicas ?? Infinity) : replicas;
}

/** The model has a value every five minutes. A longer step takes their mean for CPU, and their peak otherwise. */
function fill(
  series: PodSeries,
  signal: string,
  { workload, until, name }: { workload: SampleWorkload; until: number; name: string },
  valueAt: (time: number, random: number, load: number) => number | undefined,
): void {
  const { grid } = series;
  const seed = seedOf(`${name}/${signal}`);
  const deployed = until - (workload.age ?? Infinity);
  const isMean = signal === 'cpu';
  // By pod, for one step: the sum or the peak, and of how many values.
  const combined: number[] = [];
  const counts: number[] = [];
  for (let index = 0; index < grid.length; index++) {
    const end = Math.min(timeAt(grid, index), until);
    const start = Math.max(Math.min(timeAt(grid, index - 1), alignDown(end, STEP) - 1), deployed);
    for (let time = alignDown(end, STEP); time > start; time -= STEP) {
      const load = daily(time);
      for (let pod = 0, pods = replicasAt(workload, time); pod < pods; pod++) {
        const value = valueAt(time, noise(seed + pod, time / STEP), load);
        if (value === undefined) continue;
        // No value is negative.
        const before = combined[pod] ?? 0;
        combined[pod] = isMean ? before + value : Math.max(before, value);
        counts[pod] = (counts[pod] ?? 0) + 1;
      }
    }
    for (let pod = 0; pod < counts.length; pod++) {
      const count = counts[pod];
      if (!count) continue;
      series.add(index, (combined[pod] ?? 0) / (isMean ? count : 1));
      combined[pod] = counts[pod] = 0;
    }
  }
}

export function openSample(name: string, registeredAt: number): SampleSource {
  const cluster = sampleFleet().find((candidate) => candidate.name === name);
  if (!cluster) throw new SourceError(`The sample fleet has no cluster named ${name}.`);
  return new SampleSource(withResizes(cluster, registeredAt));
}
