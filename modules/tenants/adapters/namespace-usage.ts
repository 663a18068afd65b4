// A whole namespace, without asking who owns its pods: those that vCluster syncs to the host belong to no workload.
import { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import {
  carefulRate,
  fromExporter,
  inStep,
  METRICS,
  ofContainers,
  type Expression,
} from '../../../platform/adapters/prometheus/promql.ts';
import { Reader } from '../../../platform/adapters/prometheus/reader.ts';
import { containerKey, forEachSample, ofOneContainer } from '../../../platform/adapters/prometheus/samples.ts';
import type { Selection } from '../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../platform/domain/collections.ts';
import { matchersOf, type ClusterSelector } from '../../../platform/domain/matchers.ts';
import { PodSeries, type Grid } from '../../../platform/domain/series.ts';
import type { NamespaceRequest, NamespaceUsage } from '../domain/advice.ts';

const EXPECTED_SERIES = 100;

export function readNamespaceUsage(
  client: PrometheusClient,
  cluster: ClusterSelector,
  { namespace, until, grid }: NamespaceRequest,
  signal: AbortSignal,
): Promise<NamespaceUsage> {
  const selection = { cluster: matchersOf(cluster), namespaces: [namespace] };
  return Reader.use(client, { until, signal }, (reader) => readTotals(reader, selection, grid));
}

async function readTotals(reader: Reader, selection: Selection, grid: Grid): Promise<NamespaceUsage> {
  const read = async (expression: Expression): Promise<PodSeries> => {
    const total = new PodSeries(grid);
    await reader.stream({ expression, selection, grid, expectedSeries: EXPECTED_SERIES }, (chunk) => {
      for (const series of groupBy(chunk, containerKey).values()) {
        forEachSample(ofOneContainer(series), (index, value) => {
          total.add(index, value);
        });
      }
    });
    return total;
  };
  const claims = (resource: string): Promise<PodSeries> =>
    read(inStep('max', fromExporter(METRICS.quota, 'type="used"', `resource=~"(requests|limits)[.]${resource}"`)));

  const [cpu, memory, cpuClaims, memoryClaims, storageClaims] = await Promise.all([
    read(carefulRate(METRICS.cpu)),
    read(inStep('max', ofContainers(METRICS.memory))),
    claims('cpu'),
    claims('memory'),
    claims('storage'),
  ]);
  return { used: { cpu, memory }, claimed: { cpu: cpuClaims, memory: memoryClaims, storage: storageClaims } };
}
