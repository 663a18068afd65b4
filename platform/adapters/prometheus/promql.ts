// The metrics that are read, and the PromQL that reads them. No query joins series or aggregates usage: that is the
// costly part for a store, and a join fails on duplicated series.
import { MINUTE } from '../../domain/time.ts';
import { select, selectDescribed, type Selection } from './selection.ts';

export const METRICS = {
  cpu: 'container_cpu_usage_seconds_total',
  memory: 'container_memory_working_set_bytes',
  throttledPeriods: 'container_cpu_cfs_throttled_periods_total',
  periods: 'container_cpu_cfs_periods_total',
  oomEvents: 'container_oom_events_total',
  podOwner: 'kube_pod_owner',
  replicaSetOwner: 'kube_replicaset_owner',
  replicationControllerOwner: 'kube_replicationcontroller_owner',
  jobOwner: 'kube_job_owner',
  podInfo: 'kube_pod_info',
  podPhase: 'kube_pod_status_phase',
  podStart: 'kube_pod_start_time',
  podCompletion: 'kube_pod_completion_time',
  containerInfo: 'kube_pod_container_info',
  initContainerInfo: 'kube_pod_init_container_info',
  requests: 'kube_pod_container_resource_requests',
  initRequests: 'kube_pod_init_container_resource_requests',
  limits: 'kube_pod_container_resource_limits',
  initLimits: 'kube_pod_init_container_resource_limits',
  restarts: 'kube_pod_container_status_restarts_total',
  initRestarts: 'kube_pod_init_container_status_restarts_total',
  lastTerminatedReason: 'kube_pod_container_status_last_terminated_reason',
  initLastTerminatedReason: 'kube_pod_init_container_status_last_terminated_reason',
  terminatedReason: 'kube_pod_container_status_terminated_reason',
  initTerminatedReason: 'kube_pod_init_container_status_terminated_reason',
  hpaInfo: 'kube_horizontalpodautoscaler_info',
  hpaTarget: 'kube_horizontalpodautoscaler_spec_target_metric',
  hpaMinReplicas: 'kube_horizontalpodautoscaler_spec_min_replicas',
  hpaMaxReplicas: 'kube_horizontalpodautoscaler_spec_max_replicas',
  hpaReplicas: 'kube_horizontalpodautoscaler_status_current_replicas',
  quota: 'kube_resourcequota',
  nodeLabels: 'kube_node_labels',
  allocatable: 'kube_node_status_allocatable',
  gpuUtilization: 'DCGM_FI_DEV_GPU_UTIL',
  gpuMemoryUsed: 'DCGM_FI_DEV_FB_USED',
  gpuMemoryFree: 'DCGM_FI_DEV_FB_FREE',
} as const;

export const LONGEST_SCRAPE_INTERVAL = 5 * MINUTE;

/** Writes the PromQL for a selection and the step of a grid. It is called again for each part of a split query. */
export type Expression = (selection: Selection, step: number) => string;

/** The selectors whose series together make up some metrics. */
export type Series = (selection: Selection) => string[];

/** cAdvisor's series, without the pause container and the total of each pod. */
export function ofContainers(metric: string): Series {
  return (selection) => [select(metric, selection, 'container!=""', 'container!="POD"')];
}

export function fromExporter(metrics: string | readonly string[], ...matchers: string[]): Series {
  return (selection) => selectDescribed(metrics, selection, ...matchers);
}

export function ofCluster(metrics: string | readonly string[], ...matchers: string[]): Series {
  return (selection) => [select(metrics, selection, ...matchers)];
}

export function current(series: Series): Expression {
  return (selection) => series(selection).join(' or ');
}

type Fold = 'last' | 'max' | 'min' | 'avg' | 'count';

/** Of the samples within each step alone. Only `last` keeps the metric's name, which a selector for several needs. */
export function strictlyInStep(fold: Fold, series: Series): Expression {
  // Prometheus 2 includes the start of a range and other stores do not. One millisecond less makes them agree.
  return (selection, step) =>
    series(selection)
      .map((selector) => `${fold}_over_time(${selector}[${step * 1000 - 1}ms])`)
      .join(' or ');
}

/** A short step may fall between two scrapes, and then has the sample before it. */
export function inStep(fold: Fold, series: Series): Expression {
  return (selection, step) => {
    const folded = strictlyInStep(fold, series)(selection, step);
    return [folded, ...(step < LONGEST_SCRAPE_INTERVAL ? series(selection) : [])].join(' or ');
  };
}

/** How a counter is turned into a rate. */
export type Rate = (metric: string) => Expression;

/** Cheap, and right wherever each step holds two samples. */
export const plainRate: Rate = (metric) => (selection, step) =>
  `rate(${current(ofContainers(metric))(selection, step)}[${Math.max(step, LONGEST_SCRAPE_INTERVAL)}s])`;

/**
 * Right at any scrape interval, for three times the work. With one sample in a step, Prometheus has no rate and the
 * sample before is needed; with none, VictoriaMetrics makes up a zero.
 */
export const carefulRate: Rate = (metric) => (selection, step) => {
  const window = Math.max(step, LONGEST_SCRAPE_INTERVAL);
  const counter = current(ofContainers(metric))(selection, step);
  const sampled = inStep('count', ofContainers(metric))(selection, window);
  const reach = window + LONGEST_SCRAPE_INTERVAL + MINUTE;
  return `((${plainRate(metric)(selection, step)} or irate(${counter}[${reach}s])) and ${sampled})`;
};

export function throttledShare(rate: Rate): Expression {
  return (selection, step) =>
    `${rate(METRICS.throttledPeriods)(selection, step)} / clamp_min(${rate(METRICS.periods)(selection, step)}, 1)`;
}

export function countBy(labels: string[], counted: Expression): Expression {
  return (selection, step) => `count by (${labels.join(',')}) (${counted(selection, step)})`;
}

export const AUTOSCALER_METRICS = [METRICS.hpaInfo, METRICS.hpaTarget, METRICS.hpaMinReplicas, METRICS.hpaMaxReplicas];

export const GPU_METRICS = [METRICS.gpuUtilization, METRICS.gpuMemoryUsed, METRICS.gpuMemoryFree];
