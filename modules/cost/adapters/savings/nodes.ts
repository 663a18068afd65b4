import type { ResourceName } from '../../../../generated/models.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import type { Expression } from '../../../../platform/adapters/prometheus/promql.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import { merge, type LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { matchersOf, type ClusterSelector } from '../../../../platform/domain/matchers.ts';
import { gridCovering, timeAt } from '../../../../platform/domain/series.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import type { NodeReadings, Reading } from '../../domain/savings/series.ts';
import { allocatable, scheduledRequests } from './promql.ts';

export type NodeUse = Omit<NodeReadings, 'nodeCostUSDPerHour'>;

/** The replies are small, but the store reads every pod for them. This keeps each query to a few days. */
const SERIES_READ = 1000;

/** How many nodes there were and how full, every `every` seconds. */
export function readNodeUse(
  client: PrometheusClient,
  cluster: ClusterSelector,
  { from, to, every, signal }: TimeRange & { every: number; signal: AbortSignal },
): Promise<NodeUse> {
  const grid = gridCovering(from, Math.ceil(to / every - 1) * every, every);
  const selection = { cluster: matchersOf(cluster) };
  return Reader.use(client, { until: Math.floor(to), signal }, async (reader) => {
    const read = (expression: Expression): Promise<LabelledSamples[]> =>
      reader.collect({ expression, selection, grid, expectedSeries: SERIES_READ });
    const [nodes, offered, requested] = await Promise.all([
      read((part) => `count by (resource) (${allocatable(part)})`),
      read((part) => `sum by (resource) (${allocatable(part)})`),
      read((part) => `sum by (resource) (${scheduledRequests(part, 'resource=~"cpu|memory"')})`),
    ]);

    // A query that the store found too large comes back in parts, which add up.
    const readingsOf = (parts: LabelledSamples[], resource: ResourceName): Reading[] => {
      const own = parts.filter(({ labels }) => labels.resource === resource);
      const { indexes, values } = merge(own, 'sum');
      return Array.from(indexes, (index, at) => ({ time: timeAt(grid, index), value: values[at] ?? 0 }));
    };
    const ratiosOf = (resource: ResourceName): Reading[] => {
      const room = new Map(readingsOf(offered, resource).map(({ time, value }) => [time, value]));
      return readingsOf(requested, resource).flatMap(({ time, value }) => {
        const whole = room.get(time);
        return whole ? [{ time, value: value / whole }] : [];
      });
    };
    return {
      nodes: readingsOf(nodes, 'cpu'),
      cpuRequestedRatio: ratiosOf('cpu'),
      memoryRequestedRatio: ratiosOf('memory'),
    };
  });
}
