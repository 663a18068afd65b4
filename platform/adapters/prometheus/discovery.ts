import { unique } from '../../domain/collections.ts';
import type { Matcher } from '../../domain/matchers.ts';
import type { PrometheusClient } from './client.ts';
import { lookbackGrid } from './observed-series.ts';
import { countBy, inStep, METRICS, ofCluster, ofContainers } from './promql.ts';
import { Reader } from './reader.ts';

export interface Discovery {
  clusterLabel: string;
  matchers?: Matcher[];
  until: number;
  signal?: AbortSignal;
}

/** The values of the cluster label on recent pod series, sorted. The empty value stands for series without the label. */
export function findClusterLabelValues(client: PrometheusClient, discovery: Discovery): Promise<string[]> {
  const { clusterLabel, matchers = [] } = discovery;
  return Reader.use(client, discovery, async (reader) => {
    const reads = [ofCluster(METRICS.podOwner), ofContainers(METRICS.memory)].map((series) =>
      reader.collect({
        expression: countBy([clusterLabel], inStep('last', series)),
        selection: { cluster: matchers },
        grid: lookbackGrid(reader.until),
        expectedSeries: 1,
      }),
    );
    return unique((await Promise.all(reads)).flat().map(({ labels }) => labels[clusterLabel] ?? '')).sort();
  });
}
