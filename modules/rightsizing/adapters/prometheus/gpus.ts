import { named, newest, type ObservedSeries } from '../../../../platform/adapters/prometheus/observed-series.ts';
import { GPU_METRICS, METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, maxBy, sumOf } from '../../../../platform/domain/collections.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import type { GpuAllocation } from '../../../../platform/domain/workload.ts';
import type { GpuHolder } from '../../domain/sizing/gpu.ts';
import { gpuKey } from './signals.ts';
import type { Pod } from './templates.ts';

export class Gpus {
  readonly #series: Map<string, ObservedSeries[]>;
  readonly #priceByNode: ReadonlyMap<string, number>;

  constructor(observed: readonly ObservedSeries[], priceByNode: ReadonlyMap<string, number>) {
    this.#series = groupBy(named(observed, ...GPU_METRICS), ({ labels }) => podKey(labels));
    this.#priceByNode = priceByNode;
  }

  heldBy(pods: readonly Pod[]): GpuAllocation | undefined {
    const holders = pods.map((pod) => this.#holding(pod)).filter(({ gpus }) => gpus >= 1);
    if (holders.length === 0) return undefined;

    const series = newest(pods.flatMap(({ key }) => this.#series.get(key) ?? []));
    const devices = groupBy(series, ({ labels }) => `${podKey(labels)}/${gpuKey(labels)}`);
    const sizes = [...devices.values()].flatMap((device) => {
      const [used, free] = [named(device, METRICS.gpuMemoryUsed)[0], named(device, METRICS.gpuMemoryFree)[0]];
      return used && free ? [(used.value + free.value) * MIB] : [];
    });
    const model = series.find(({ labels }) => labels.modelName)?.labels.modelName;
    return { pods: holders, model, memoryTotalBytes: maxBy(sizes, (size) => size) };
  }

  #holding({ declared }: Pod): GpuHolder {
    const requests = named(declared, METRICS.requests).filter(({ labels }) => labels.resource === 'nvidia_com_gpu');
    const byContainer = new Map(requests.map(({ labels, value }) => [subject(labels, 'container'), value]));
    const node = requests.map(({ labels }) => subject(labels, 'node')).find(Boolean) ?? '';
    const gpus = Math.round(sumOf(byContainer.values(), (count) => count));
    return { gpus, node, gpuHourUSD: this.#priceByNode.get(node) };
  }
}
