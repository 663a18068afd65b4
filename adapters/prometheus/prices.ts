import { sumOf } from '../../domain/collections.ts';
import type { Rates } from '../../domain/rightsizing/savings.ts';
import { round } from '../../domain/rounding.ts';
import { inStep, METRICS, ofCluster } from './promql.ts';
import type { Reader } from './reader.ts';
import { subject, type Selection } from './selection.ts';
import { lookbackGrid, named, newest, readSightings } from './sightings.ts';

export interface Prices {
  /** The plain mean over the nodes of the last hour that has prices. */
  rates?: Rates;
  gpuHourByNode: Map<string, number>;
}

export async function readPrices(reader: Reader, { cluster }: Selection): Promise<Prices> {
  const sightings = await readSightings(reader, {
    expression: inStep('last', ofCluster([METRICS.cpuPrice, METRICS.memoryPrice, METRICS.gpuPrice])),
    selection: { cluster },
    grid: lookbackGrid(reader.until),
    expectedSeries: 1,
  });
  const byNode = (metric: string): Map<string, number> =>
    new Map(newest(named(sightings, metric)).map(({ labels, value }) => [subject(labels, 'node'), value]));
  const meanOf = (prices: Map<string, number>): number =>
    round(sumOf(prices.values(), (price) => price) / prices.size, 10);

  const [cpu, memory] = [byNode(METRICS.cpuPrice), byNode(METRICS.memoryPrice)];
  const priced = cpu.size > 0 && memory.size > 0;
  return {
    rates: priced ? { source: 'metrics', cpuCoreHourUSD: meanOf(cpu), memoryGiBHourUSD: meanOf(memory) } : undefined,
    gpuHourByNode: byNode(METRICS.gpuPrice),
  };
}
