import type { WorkloadRef } from '../../../../generated/models.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import { Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Selection } from '../../../../platform/adapters/prometheus/selection.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { matchersOf, type ClusterSelector } from '../../../../platform/domain/matchers.ts';
import { gridCovering, timeAt, type Grid } from '../../../../platform/domain/series.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { Membership, readPodHistory } from '../../../rightsizing/adapters/prometheus/membership.ts';
import { SAMPLE_EVERY, type PodSamples } from '../../domain/savings/day.ts';
import { podsAreKnown, scheduledRequests } from './promql.ts';

/** The range is in whole hours. */
export interface ReplicaRequest extends TimeRange {
  workloads: readonly WorkloadRef[];
  signal?: AbortSignal;
}

/** By `workloadKey`. It answers completely or throws a SourceError. */
export function readPodSamples(
  client: PrometheusClient,
  cluster: ClusterSelector,
  { workloads, from, to, signal }: ReplicaRequest,
): Promise<Map<string, PodSamples>> {
  const grid = gridCovering(from, to - SAMPLE_EVERY, SAMPLE_EVERY);
  const hourOf = (index: number): number => Math.floor((index * SAMPLE_EVERY) / HOUR);
  const wholeCluster = { cluster: matchersOf(cluster) };

  return Reader.use(client, { until: to, signal }, async (reader) => {
    const noPods = Array<number | null>((to - from) / HOUR).fill(null);
    const known = await reader.collect({ expression: podsAreKnown, selection: wholeCluster, grid, expectedSeries: 1 });
    for (const { indexes } of known) for (const index of indexes) noPods[hourOf(index)] = 0;
    const samples = new Map(workloads.map((workload) => [workloadKey(workload), [...noPods]]));
    if (known.length === 0) return samples;

    await forEachScheduledPod(reader, { wholeCluster, workloads, grid }, (owner, index) => {
      const hours = samples.get(workloadKey(owner)) ?? [];
      const counted = hours[hourOf(index)];
      if (typeof counted === 'number') hours[hourOf(index)] = counted + 1;
    });
    return samples;
  });
}

async function forEachScheduledPod(
  reader: Reader,
  { wholeCluster, workloads, grid }: { wholeCluster: Selection; workloads: readonly WorkloadRef[]; grid: Grid },
  visit: (owner: WorkloadRef, index: number) => void,
): Promise<void> {
  const history = await readPodHistory(reader, {
    selection: { ...wholeCluster, namespaces: unique(workloads.map(({ namespace }) => namespace)) },
    grid: gridCovering(grid.start, reader.until, HOUR),
    expectedSeries: 4 * workloads.length,
  });
  const members = new Membership(history, workloads);
  if (members.selection.podPrefixes?.length === 0) return;

  const expression = (selection: Selection): string => `count by (namespace,pod) (${scheduledRequests(selection)})`;
  const query = { expression, selection: members.selection, grid, expectedSeries: members.expectedSeries };
  await reader.stream(query, (pods) => {
    for (const { labels, indexes } of pods) {
      const ownerAt = members.ownerOf(labels, grid.step);
      for (const index of indexes) {
        const owner = ownerAt?.(timeAt(grid, index));
        if (owner) visit(owner, index);
      }
    }
  });
}
