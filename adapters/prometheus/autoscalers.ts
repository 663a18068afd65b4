import { groupBy, maxBy } from '../../domain/collections.ts';
import type { Grid } from '../../domain/rightsizing/series.ts';
import { workloadKey, type Autoscaler } from '../../domain/rightsizing/workload.ts';
import { fromExporter, inStep, METRICS } from './promql.ts';
import type { Labels } from './replies.ts';
import { forEachSample, merge } from './samples.ts';
import { subject } from './selection.ts';
import { named, newest, readSightings, type Sighting } from './sightings.ts';
import { queryFor, type Batch } from './signals.ts';

export const AUTOSCALER_METRICS = [METRICS.hpaInfo, METRICS.hpaTarget, METRICS.hpaMinReplicas, METRICS.hpaMaxReplicas];

/** By the key of the workload that each one scales, with the time that it was last seen. */
export function autoscalersIn(sightings: readonly Sighting[]): Map<string, { autoscaler: Autoscaler; last: number }> {
  const series = groupBy(named(sightings, ...AUTOSCALER_METRICS), autoscalerKey);
  const found = new Map<string, { autoscaler: Autoscaler; last: number }>();
  for (const [target, infos] of groupBy(named(sightings, METRICS.hpaInfo), ({ labels }) => targetKey(labels))) {
    const info = maxBy(infos, ({ last }) => last);
    if (!info) continue;
    const spec = (metric: string): Sighting[] => newest(named(series.get(autoscalerKey(info)) ?? [], metric));
    const metrics = new Map<string, Autoscaler['metrics'][number]>();
    for (const { labels, value } of spec(METRICS.hpaTarget)) {
      const { metric_name: name = '', metric_target_type: type = '' } = labels;
      metrics.set(`${name}/${type}`, { name, type, target: value });
    }
    const autoscaler = {
      name: info.labels.horizontalpodautoscaler ?? '',
      metrics: [...metrics.values()],
      minReplicas: spec(METRICS.hpaMinReplicas)[0]?.value,
      maxReplicas: spec(METRICS.hpaMaxReplicas)[0]?.value || undefined,
    };
    found.set(target, { autoscaler, last: info.last });
  }
  return found;
}

export async function readAutoscalerReplicas(batch: Batch, grid: Grid): Promise<void> {
  const { reader, members, usage } = batch;
  // These series name no pod.
  const selection = { ...members.selection, podPrefixes: undefined };
  const [infos, replicas] = await Promise.all([
    readSightings(reader, { ...queryFor(batch, inStep('last', fromExporter(METRICS.hpaInfo)), grid), selection }),
    reader.collect({ ...queryFor(batch, inStep('max', fromExporter(METRICS.hpaReplicas)), grid), selection }),
  ]);
  const infosByTarget = groupBy(infos, ({ labels }) => targetKey(labels));
  const replicasByAutoscaler = groupBy(replicas, autoscalerKey);
  for (const workload of members.workloads) {
    const info = maxBy(infosByTarget.get(workloadKey(workload)) ?? [], ({ last }) => last);
    if (!info) continue;
    const series = usage.workloadSeries(workload, 'autoscalerReplicas', grid);
    forEachSample(merge(replicasByAutoscaler.get(autoscalerKey(info)) ?? [], 'max'), (index, value) => {
      series.add(index, value);
    });
  }
}

function autoscalerKey({ labels }: { labels: Labels }): string {
  return `${subject(labels, 'namespace')}/${labels.horizontalpodautoscaler ?? ''}`;
}

function targetKey(labels: Labels): string {
  const { scaletargetref_kind: kind = '', scaletargetref_name: name = '' } = labels;
  return workloadKey({ namespace: subject(labels, 'namespace'), kind, name });
}
