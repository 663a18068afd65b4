import type { WorkloadRef } from '../../../../generated/models.ts';
import {
  lastSeen,
  named,
  newest,
  readObservedSeries,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import { AUTOSCALER_METRICS, fromExporter, inStep, METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { forEachSample, merge } from '../../../../platform/adapters/prometheus/samples.ts';
import { subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { compareText, groupBy, maxBy, unique } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Grid } from '../../../../platform/domain/series.ts';
import { workloadKey, type Autoscaler, type Workload } from '../../../../platform/domain/workload.ts';
import { queryFor, type Batch } from './signals.ts';

/** What people and KEDA add to a workload's name to name its autoscaler. */
const AFFIXES = /^(?:keda-)?hpa-|-(?:hpa|autoscaler|scaler|scaledobject)$/g;

export class Autoscalers {
  readonly #series: Map<string, ObservedSeries[]>;
  readonly #infosByTarget: Map<string, ObservedSeries[]>;
  /** By namespace, those of which the store does not say what they scale. */
  readonly #untargeted: Map<string, Untargeted[]>;

  constructor(observed: readonly ObservedSeries[], workloads: readonly WorkloadRef[]) {
    this.#series = groupBy(named(observed, ...AUTOSCALER_METRICS), autoscalerKey);
    this.#infosByTarget = groupBy(named(observed, METRICS.hpaInfo), ({ labels }) => targetKey(labels));
    const untargeted = [...this.#series]
      .filter(([, series]) => !series.some(({ labels }) => labels.scaletargetref_name))
      .map(([key, series]): Untargeted => {
        const [namespace = '', name = ''] = key.split('/');
        const namesake = [name, name.replace(AFFIXES, '')].find((candidate) =>
          workloads.some((one) => one.namespace === namespace && one.name === candidate && isScalable(one)),
        );
        return { key, namespace, namesake, last: lastSeen(series) };
      });
    this.#untargeted = groupBy(untargeted, ({ namespace }) => namespace);
  }

  /** Those that were still there at `since`. Several act as one, which has all their metrics and the tightest bounds. */
  of(workload: Workload, since: number): Autoscaler | undefined {
    const infos = newest(this.#infosByTarget.get(workloadKey(workload)) ?? []).filter(({ last }) => last >= since);
    const suspects = (this.#untargeted.get(workload.namespace) ?? []).filter(
      ({ namesake = workload.name, last }) => namesake === workload.name && last >= since && isScalable(workload),
    );
    const all = unique([...infos.map(autoscalerKey), ...suspects.map(({ key }) => key)])
      .sort(compareText)
      .map((key) => autoscalerIn(this.#series.get(key) ?? [], workload));
    // The name says whose target is to move.
    const lead = all.find(({ metrics }) => metrics.some(({ type }) => type === 'utilization')) ?? all[0];
    if (!lead) return undefined;
    const metrics = new Map(all.flatMap((one) => one.metrics).map((metric) => [JSON.stringify(metric), metric]));
    return {
      name: lead.name,
      metrics: suspects.length > 0 ? [] : [...metrics.values()],
      minReplicas: maxBy(all, ({ minReplicas = -Infinity }) => minReplicas)?.minReplicas,
      maxReplicas: maxBy(all, ({ maxReplicas = Infinity }) => -maxReplicas)?.maxReplicas,
    };
  }
}

/** It holds the workload that it is named after or, if there is none, all in its namespace. */
interface Untargeted {
  key: string;
  namespace: string;
  namesake?: string;
  last: number;
}

function isScalable({ kind }: WorkloadRef): boolean {
  const { onEveryNode, runsToCompletion } = traitsOf(kind);
  return !onEveryNode && !runsToCompletion;
}

function autoscalerIn(series: ObservedSeries[], { containers }: Workload): Autoscaler {
  const spec = (metric: string): ObservedSeries[] => newest(named(series, metric));
  // The info series is about no container, so any that it names is the exporter's own.
  const exporters = named(series, METRICS.hpaInfo).map(({ labels }) => labels.container);
  const metrics = spec(METRICS.hpaTarget).map(({ labels, value }): Autoscaler['metrics'][number] => {
    const { metric_name: name = '', metric_target_type: type = '' } = labels;
    const watched = labels.exported_container ?? (exporters.includes(labels.container) ? undefined : labels.container);
    return { name, type, target: value, container: containers.find((one) => one.name === watched)?.name };
  });
  return {
    name: series[0]?.labels.horizontalpodautoscaler ?? '',
    metrics,
    minReplicas: spec(METRICS.hpaMinReplicas)[0]?.value,
    maxReplicas: spec(METRICS.hpaMaxReplicas)[0]?.value || undefined,
  };
}

export async function readAutoscalerReplicas(batch: Batch, grid: Grid): Promise<void> {
  const { reader, members, usage } = batch;
  // These series name no pod.
  const selection = { ...members.selection, podPrefixes: undefined };
  const [infos, replicas] = await Promise.all([
    readObservedSeries(reader, { ...queryFor(batch, inStep('last', fromExporter(METRICS.hpaInfo)), grid), selection }),
    reader.collect({ ...queryFor(batch, inStep('max', fromExporter(METRICS.hpaReplicas)), grid), selection }),
  ]);
  const infosByTarget = groupBy(infos, ({ labels }) => targetKey(labels));
  const replicasByAutoscaler = groupBy(replicas, autoscalerKey);
  for (const workload of members.workloads) {
    const own = newest(infosByTarget.get(workloadKey(workload)) ?? []);
    if (own.length === 0) continue;
    const counts = own.flatMap((info) => replicasByAutoscaler.get(autoscalerKey(info)) ?? []);
    const series = usage.workloadSeries(workload, 'autoscalerReplicas', grid);
    forEachSample(merge(counts, 'max'), (index, value) => {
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
