// Tells the user which metric is missing and how to get it.
import { formatMatcher, type ClusterSelector } from '../../domain/matchers.ts';
import { gridCovering } from '../../domain/series.ts';
import { formatTime, HOUR } from '../../domain/time.ts';
import { hasRequests, type Workload } from '../../domain/workload.ts';
import { LOOKBACK, lookbackGrid } from './observed-series.ts';
import { countBy, fromExporter, inStep, METRICS, ofContainers, type Series } from './promql.ts';
import type { Query, Reader } from './reader.ts';
import type { Selection } from './selection.ts';

const FROM_CADVISOR = "Scrape each kubelet's /metrics/cadvisor, keeping the labels namespace, pod and container.";
const FROM_KUBE_STATE_METRICS = 'Install kube-state-metrics 2 or later, scrape it, and do not drop this metric.';

/** Metrics whose absence makes the results poorer without making them impossible. */
export async function warnOfMissingMetrics(
  reader: Reader,
  selection: Selection,
  workloads: Workload[],
): Promise<string[]> {
  const containers = workloads.flatMap((workload) => workload.containers);
  if (containers.length === 0) return [];
  const hasCpuLimits = containers.some(({ limits }) => limits.cpu !== undefined);
  const [hasRestarts, hasThrottling] = await Promise.all([
    exists(reader, fromExporter(METRICS.restarts), selection),
    // cAdvisor counts periods only for containers that have a CPU limit.
    !hasCpuLimits || exists(reader, ofContainers(METRICS.throttledPeriods), selection),
  ]);
  return [
    !workloads.some(hasRequests) &&
      `No ${METRICS.requests} series, so current requests count as 0. ${FROM_KUBE_STATE_METRICS}`,
    !hasRestarts &&
      `No ${METRICS.restarts} series, so restarts and OOM kills may go unseen. ${FROM_KUBE_STATE_METRICS}`,
    !hasThrottling && `No ${METRICS.throttledPeriods} series, so throttling goes unseen. ${FROM_CADVISOR}`,
  ].filter((warning) => warning !== false);
}

/** Whether both exporters have been heard from in the last hour. */
export async function isCurrent(reader: Reader, selection: Selection): Promise<boolean> {
  const exporters = [ofContainers(METRICS.memory), fromExporter(METRICS.podOwner)];
  return (await Promise.all(exporters.map((series) => existsNow(reader, series, selection)))).every(Boolean);
}

export async function diagnose(
  reader: Reader,
  selection: Selection,
  store: { url: string } & Pick<ClusterSelector, 'jobNames'>,
): Promise<string> {
  const jobs = (names: string[] = []): string => (names.length > 0 ? ` Expected from job ${names.join(' or ')}.` : '');
  const cadvisor = FROM_CADVISOR + jobs(store.jobNames?.cadvisor);
  const kubeStateMetrics = FROM_KUBE_STATE_METRICS + jobs(store.jobNames?.kubeStateMetrics);
  const required = [
    { metric: METRICS.cpu, series: ofContainers(METRICS.cpu), fix: cadvisor },
    { metric: METRICS.memory, series: ofContainers(METRICS.memory), fix: cadvisor },
    { metric: METRICS.podOwner, series: fromExporter(METRICS.podOwner), fix: kubeStateMetrics },
    { metric: METRICS.replicaSetOwner, series: fromExporter(METRICS.replicaSetOwner), fix: kubeStateMetrics },
  ];
  const found = await Promise.all(required.map(({ series }) => exists(reader, series, selection)));
  const missing = required.filter((_, index) => !found[index]);

  const filters = [
    ...selection.cluster.map(formatMatcher),
    ...(selection.namespaces ?? []).map((name) => `namespace ${name}`),
  ];
  const scope = filters.length > 0 ? ` for ${filters.join(', ')}` : '';
  const lines = [
    `Nothing to size: no data in ${store.url}${scope} in the ${LOOKBACK / HOUR} hours before ${formatTime(reader.until)}.`,
    ...missing.map(({ metric, fix }) => `Missing ${metric}. ${fix}`),
  ];
  if (missing.length === required.length && scope)
    lines.push('If the store has these metrics, check the filters above.');
  if (missing.length === 0) {
    lines.push(
      `No pod in ${METRICS.podOwner} has valid ` +
        `samples in ${METRICS.cpu} or ${METRICS.memory}. Check that their namespace and pod labels agree.`,
    );
  }
  return lines.join('\n');
}

async function exists(reader: Reader, series: Series, selection: Selection): Promise<boolean> {
  // The last hour nearly always settles it, at a fraction of the cost.
  return (
    (await existsNow(reader, series, selection)) ||
    hasResult(reader, series, { selection, grid: lookbackGrid(reader.until) })
  );
}

export function existsNow(reader: Reader, series: Series, selection: Selection): Promise<boolean> {
  return hasResult(reader, series, { selection, grid: gridCovering(reader.until, reader.until, HOUR) });
}

async function hasResult(reader: Reader, series: Series, where: Pick<Query, 'selection' | 'grid'>): Promise<boolean> {
  return (
    (await reader.collect({ ...where, expression: countBy([], inStep('last', series)), expectedSeries: 1 })).length > 0
  );
}
