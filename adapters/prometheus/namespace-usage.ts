// A whole namespace, without asking who owns its pods: those that vCluster syncs to the host belong to no workload.
import { groupBy } from '../../domain/collections.ts';
import { PodSeries, type Grid } from '../../domain/rightsizing/series.ts';
import type { NamespaceUsage } from '../../domain/rightsizing/usage-source.ts';
import { carefulRate, fromExporter, inStep, METRICS, ofContainers, type Expression } from './promql.ts';
import type { Reader } from './reader.ts';
import { forEachSample } from './samples.ts';
import type { Selection } from './selection.ts';
import { containerKey, ofOneContainer } from './signals.ts';

const EXPECTED_SERIES = 100;

export async function readNamespaceUsage(reader: Reader, selection: Selection, grid: Grid): Promise<NamespaceUsage> {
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
