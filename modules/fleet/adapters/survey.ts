// Looks at which series a cluster has. It counts them, and reads no usage.
import type { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import {
  AUTOSCALER_METRICS,
  countBy,
  fromExporter,
  GPU_METRICS,
  inStep,
  METRICS,
  ofCluster,
  ofContainers,
  type Expression,
  type Series,
} from '../../../platform/adapters/prometheus/promql.ts';
import { Reader } from '../../../platform/adapters/prometheus/reader.ts';
import type { Labels } from '../../../platform/adapters/prometheus/replies.ts';
import { podKey, subject, type Selection } from '../../../platform/adapters/prometheus/selection.ts';
import { sumOf, unique } from '../../../platform/domain/collections.ts';
import { matchersOf, type ClusterSelector } from '../../../platform/domain/matchers.ts';
import { FRESH_WITHIN, SURVEY_SPAN, type Count, type Survey } from '../domain/readiness/survey.ts';
import { findOldestSample, measureScrapeInterval } from './sampling.ts';

const GPUS = 'resource="nvidia_com_gpu"';
const POD = ['namespace', 'pod', 'exported_namespace', 'exported_pod'];
const HPA_METRICS = [...AUTOSCALER_METRICS, METRICS.hpaReplicas];

interface Moment {
  until: number;
  signal: AbortSignal;
}

/** The cheapest query there is. Throws a SourceError unless the store answers it. */
export async function ping(client: PrometheusClient, { until, signal }: Moment): Promise<void> {
  await client.query('vector(1)', { start: until, step: 1, length: 1 }, signal);
}

export function surveyCluster(
  client: PrometheusClient,
  cluster: ClusterSelector,
  request: Moment & { window: number },
): Promise<Survey> {
  const selection = { cluster: matchersOf(cluster) };
  return Reader.use(client, request, async (reader) => {
    const look = new Look(reader, selection);
    const [containers, pods, nodes, gpus, oldestSample] = await Promise.all([
      lookAtContainers(look),
      lookAtPods(look),
      lookAtNodes(look),
      lookAtGpus(look),
      findOldestSample(reader, selection, request.window),
    ]);
    const scrapeInterval = await measureScrapeInterval(client, selection, request);
    return { ...containers, ...pods, ...nodes, ...gpus, oldestSample, scrapeInterval };
  });
}

/** Sorted. The empty value stands for series without the label. */
export function surveyLabelValues(client: PrometheusClient, label: string, moment: Moment): Promise<string[]> {
  return Reader.use(client, moment, async (reader) => {
    const look = new Look(reader, { cluster: [] });
    const found = await Promise.all(
      [METRICS.podOwner, METRICS.memory].map((metric) => look.groups([label], ofCluster(metric))),
    );
    return unique(found.flat().map((labels) => labels[label] ?? '')).sort();
  });
}

/** Instant queries about the time before the reader's `until`. */
class Look {
  readonly #reader: Reader;
  readonly #selection: Selection;

  constructor(reader: Reader, selection: Selection) {
    this.#reader = reader;
    this.#selection = selection;
  }

  async count(metric: string, series: Series = fromExporter(metric), span = SURVEY_SPAN): Promise<Count> {
    const parts = await this.read(countBy([], inStep('last', series)), span);
    return { metric, series: sumOf(parts, ({ values }) => values[0] ?? 0) };
  }

  async groups(by: string[], series: Series): Promise<Labels[]> {
    return (await this.read(countBy(by, inStep('last', series)))).map(({ labels }) => labels);
  }

  async pods(series: Series): Promise<string[]> {
    return unique((await this.groups(POD, series)).map(podKey)).sort();
  }

  async hasPositive(series: Series): Promise<boolean> {
    const positive: Expression = (selection, step) => `(${inStep('last', series)(selection, step)}) > 0`;
    return (await this.read(countBy([], positive))).length > 0;
  }

  read(expression: Expression, span = SURVEY_SPAN): ReturnType<Reader['collect']> {
    const grid = { start: this.#reader.until, step: span, length: 1 };
    return this.#reader.collect({ expression, selection: this.#selection, grid, expectedSeries: 1 });
  }
}

async function lookAtContainers(
  look: Look,
): Promise<
  Pick<
    Survey,
    | 'cpu'
    | 'memory'
    | 'anyCadvisor'
    | 'requests'
    | 'cpuLimits'
    | 'throttling'
    | 'restarts'
    | 'oomSources'
    | 'hasRestarted'
  >
> {
  const ofCadvisor = (metric: string): Promise<Count> => look.count(metric, ofContainers(metric));
  const [cpu, memory, anyCadvisor, requests, cpuLimits, throttling, restarts, oomSources, hasRestarted] =
    await Promise.all([
      ofCadvisor(METRICS.cpu),
      ofCadvisor(METRICS.memory),
      look.count(METRICS.memory, ofCluster(METRICS.memory)),
      look.count(METRICS.requests),
      look.count(METRICS.limits, fromExporter(METRICS.limits, 'resource="cpu"')),
      Promise.all([METRICS.throttledPeriods, METRICS.periods].map(ofCadvisor)),
      look.count(METRICS.restarts),
      Promise.all([look.count(METRICS.lastTerminatedReason), ofCadvisor(METRICS.oomEvents)]),
      look.hasPositive(fromExporter(METRICS.restarts)),
    ]);
  return { cpu, memory, anyCadvisor, requests, cpuLimits, throttling, restarts, oomSources, hasRestarted };
}

async function lookAtPods(
  look: Look,
): Promise<Pick<Survey, 'podOwners' | 'neededOwners' | 'pods' | 'podsWithOwner' | 'autoscalers' | 'stale'>> {
  const owners = fromExporter(METRICS.podOwner);
  const [pods, owned, kinds, autoscalers, ...stale] = await Promise.all([
    look.pods(ofContainers(METRICS.memory)),
    look.pods(owners),
    look.groups(['owner_kind'], owners),
    Promise.all(HPA_METRICS.map((metric) => look.count(metric))),
    ifStale(look, METRICS.cpu, ofContainers(METRICS.cpu)),
    ifStale(look, METRICS.memory, ofContainers(METRICS.memory)),
    ifStale(look, METRICS.podOwner, owners),
  ]);
  const needed = Object.entries({ ReplicaSet: METRICS.replicaSetOwner, Job: METRICS.jobOwner }).filter(([kind]) =>
    kinds.some(({ owner_kind }) => owner_kind === kind),
  );
  return {
    podOwners: { metric: METRICS.podOwner, series: owned.length },
    neededOwners: await Promise.all(needed.map(([, metric]) => look.count(metric))),
    pods,
    podsWithOwner: new Set(owned),
    autoscalers,
    stale: stale.flat(),
  };
}

async function ifStale(look: Look, metric: string, series: Series): Promise<string[]> {
  if ((await look.count(metric, series, FRESH_WITHIN)).series > 0) return [];
  return (await look.count(metric, series)).series > 0 ? [metric] : [];
}

async function lookAtNodes(look: Look): Promise<Pick<Survey, 'allocatable' | 'nodeLabels'>> {
  const [nodes, labelled] = await Promise.all([
    look.groups(['node', 'exported_node'], ofCluster(METRICS.allocatable)),
    look.read(inStep('last', ofCluster(METRICS.nodeLabels))),
  ]);
  // A node has several series when its labels, or the list of those to export, changed within the hour.
  const nodeLabels = new Map<string, Labels>();
  for (const labels of [...nodes, ...labelled.map((series) => series.labels)]) {
    const node = subject(labels, 'node');
    nodeLabels.set(node, { ...nodeLabels.get(node), ...labels });
  }
  return { allocatable: { metric: METRICS.allocatable, series: nodes.length }, nodeLabels };
}

async function lookAtGpus(
  look: Look,
): Promise<Pick<Survey, 'hasGpus' | 'gpuMetrics' | 'podsWithGpus' | 'podsWithGpuMetrics'>> {
  const [onNodes, podsWithGpus] = await Promise.all([
    look.hasPositive(fromExporter(METRICS.allocatable, GPUS)),
    look.pods(fromExporter(METRICS.requests, GPUS)),
  ]);
  const hasGpus = onNodes || podsWithGpus.length > 0;
  if (!hasGpus) return { hasGpus, gpuMetrics: [], podsWithGpus, podsWithGpuMetrics: new Set() };
  const [measured, ...gpuMetrics] = await Promise.all([
    look.pods(fromExporter(METRICS.gpuUtilization)),
    ...GPU_METRICS.map((metric) => look.count(metric)),
  ]);
  return { hasGpus, gpuMetrics, podsWithGpus, podsWithGpuMetrics: new Set(measured) };
}
