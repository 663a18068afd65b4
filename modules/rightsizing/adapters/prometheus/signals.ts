// Reads one signal for a batch of workloads and folds it: series into pods, pods into workloads.
import type { WorkloadRef } from '../../../../generated/models.ts';
import { fromExporter, inStep, METRICS, type Expression } from '../../../../platform/adapters/prometheus/promql.ts';
import type { CacheOptions, Query, Reader } from '../../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import {
  combine,
  containerKey,
  ofOneContainer,
  type LabelledSamples,
} from '../../../../platform/adapters/prometheus/samples.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { timeAt, type Grid, type PodSeries } from '../../../../platform/domain/series.ts';
import { RISK_WINDOW } from '../../domain/sizing/profiles.ts';
import type { ContainerSignal, Usage, UsageRequest, WorkloadSignal } from '../../domain/sizing/usage-source.ts';
import type { Membership } from './membership.ts';

/** What the readers of all signals share. */
export interface Batch {
  reader: Reader;
  members: Membership;
  usage: Usage;
  history: CacheOptions;
}

/** Applied to each series as it is read, and then to each container's, once its series are merged. */
export type Refinements = Partial<Record<'series' | 'container', (samples: LabelledSamples) => LabelledSamples>>;

/** cAdvisor's, whose series mostly name their node. */
const MEASURED_ON_NODES: readonly ContainerSignal[] = ['cpu', 'memory', 'throttling'];

const GPU_SIGNALS = {
  gpuUtilization: { expression: inStep('avg', fromExporter(METRICS.gpuUtilization)), acrossGpus: 'mean', scale: 1 },
  gpuMemoryUsed: { expression: inStep('max', fromExporter(METRICS.gpuMemoryUsed)), acrossGpus: 'max', scale: MIB },
} as const;

export function queryFor({ members, history }: Batch, expression: Expression, grid: Grid): Query {
  return { expression, grid, selection: members.selection, expectedSeries: members.expectedSeries, history };
}

/** For a query that only these workloads need. */
export function narrowTo(batch: Batch, workloads: readonly WorkloadRef[]): Batch {
  const members = batch.members.narrow(workloads);
  return { ...batch, members, history: members.ownShards() };
}

/** For the signals that count over the same week, whatever the profile. */
export function forRisks(batch: Batch): Batch {
  return { ...batch, history: { ...batch.history, keepFor: RISK_WINDOW } };
}

export async function readContainerSignal(
  batch: Batch,
  signal: ContainerSignal,
  { expression, ...refine }: Refinements & { expression: Expression },
  grid: Grid,
): Promise<void> {
  await batch.reader.stream(queryFor(batch, expression, grid), (chunk) => {
    for (const series of groupBy(refine.series ? chunk.map(refine.series) : chunk, containerKey).values()) {
      const samples = { ...ofOneContainer(series), labels: series[0]?.labels ?? {} };
      addToContainer(batch, signal, grid, refine.container?.(samples) ?? samples);
    }
  });
}

export async function readGpuSignal(batch: Batch, signal: keyof typeof GPU_SIGNALS, grid: Grid): Promise<void> {
  const { expression, acrossGpus, scale } = GPU_SIGNALS[signal];
  await batch.reader.stream(queryFor(batch, expression, grid), (chunk) => {
    for (const series of groupBy(chunk, ({ labels }) => podKey(labels)).values()) {
      const { indexes, values } = combine(series, gpuKey, acrossGpus);
      const samples = { labels: series[0]?.labels ?? {}, indexes, values: values.map((value) => value * scale) };
      addToWorkload(batch, signal, grid, samples);
    }
  });
}

export function gpuKey({ UUID, gpu, device, GPU_I_ID }: Labels): string {
  return [UUID, gpu, device, GPU_I_ID].join('/');
}

export function addToContainer(
  { members, usage }: Batch,
  signal: ContainerSignal,
  grid: Grid,
  samples: LabelledSamples,
): void {
  const container = subject(samples.labels, 'container');
  addToOwner(members, grid, samples, (workload) => usage.containerSeries(workload, container, signal, grid));
  const nodeGroup = MEASURED_ON_NODES.includes(signal) && groupOf(members.workloadOf(samples.labels), samples.labels);
  if (!nodeGroup) return;
  addToOwner(members, grid, samples, (workload) =>
    usage.containerSeries({ ...workload, nodeGroup }, container, signal, grid),
  );
}

function groupOf(workload: UsageRequest['workloads'][number] | undefined, labels: Labels): string | undefined {
  const { node, pod } = workload?.groupsBy ?? {};
  return node?.get(labels.node ?? labels.instance ?? '') ?? pod?.get(podKey(labels));
}

export function addToWorkload(
  { members, usage }: Batch,
  signal: WorkloadSignal,
  grid: Grid,
  samples: LabelledSamples,
): void {
  addToOwner(members, grid, samples, (workload) => usage.workloadSeries(workload, signal, grid));
}

function addToOwner(
  members: Membership,
  grid: Grid,
  samples: LabelledSamples,
  seriesOf: (workload: WorkloadRef) => PodSeries,
): void {
  const ownerAt = members.ownerOf(samples.labels, grid.step);
  if (!ownerAt) return;
  let owner: WorkloadRef | undefined;
  let target: PodSeries | undefined;
  const { indexes, values } = samples;
  for (let at = 0; at < indexes.length; at++) {
    const index = indexes[at] ?? 0;
    const now = ownerAt(timeAt(grid, index));
    if (now !== owner) [owner, target] = [now, now && seriesOf(now)];
    target?.add(index, values[at] ?? NaN);
  }
}
