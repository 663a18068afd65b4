// A utilization target is a share of the request. So a request that an HPA watches moves with its target, or not at all.
import { ResourceName, type HPACoordination } from '../../generated/models.ts';
import { sumOf } from '../collections.ts';
import { TARGET_BOUNDS } from '../planning/autoscaler.ts';
import type { Advice } from './advice.ts';
import { listAt, textAt, valueAt } from './data.ts';
import type { Decision } from './guards.ts';
import type { Edit } from './manifests.ts';
import type { Match } from './matching.ts';
import type { Rendered } from './rendered.ts';
import { amountOf } from './values.ts';

const V1_TARGET = 'targetCPUUtilizationPercentage';

export interface Target extends Omit<Edit, 'value'> {
  autoscaler: Rendered;
  resource: ResourceName;
  percent: number;
}

/** In the cluster and as recommended; in the manifests before and after patching. */
type RequestSums = Record<'running' | 'recommended' | 'before' | 'after', number>;

export function autoscalersOf(workload: Rendered, autoscalers: readonly Rendered[]): Rendered[] {
  return autoscalers.filter(
    ({ scales, namespace, overlay, layers }) =>
      scales === workload.name &&
      namespace === workload.namespace &&
      overlay === workload.overlay &&
      textAt(layers[0].content, 'spec', 'scaleTargetRef', 'kind') === workload.kind,
  );
}

/** The resources whose requests an HPA depends on, going by the cluster and by the manifests. */
export function watchedResources({ hpa, riskFlags }: Advice, autoscalers: Rendered[]): ResourceName[] {
  const watched = autoscalers.flatMap((autoscaler) => metricsOf(autoscaler).map(({ resource }) => resource));
  // A recommendation names one metric, however many there are.
  const isUnknown = hpa ? hpa.skipReason === 'unsupported-metrics' : riskFlags.includes('hpa-coupled');
  if (isUnknown && autoscalers.length === 0) return [...ResourceName];
  return ResourceName.filter((resource) => resource === hpa?.metric || watched.includes(resource));
}

/** Undefined unless the autoscaler has just one metric, with a target that is written out. */
export function targetOf(autoscaler: Rendered): Target | undefined {
  const [metric, ...others] = metricsOf(autoscaler);
  return others.length === 0 ? metric?.target : undefined;
}

/** The target that keeps the HPA scaling as it does once `decisions` are written, or why there is none. */
export function coordinate(
  { advice }: Match,
  autoscalers: Rendered[],
  resource: ResourceName,
  decisions: Decision[],
): { target: Target; percent: number } | { refusal: string } {
  const { hpa } = advice;
  const [autoscaler] = autoscalers;
  const refuse = (why: string): { refusal: string } => ({
    refusal: `the HPA ${hpa?.name ?? autoscaler?.name ?? 'of the workload'} depends on this request, and ${why}`,
  });
  if (hpa?.recommendedTarget === undefined || hpa.metric !== resource) {
    return refuse(`no new target is recommended for it${hpa?.skipReason ? ` (${hpa.skipReason})` : ''}`);
  }
  if (autoscaler?.name !== hpa.name) return refuse('its manifest is not with that of the workload');
  const target = autoscalers.length === 1 && !autoscaler.obstacle ? targetOf(autoscaler) : undefined;
  if (target?.resource !== resource)
    return refuse(autoscaler.obstacle ?? 'its manifests have no single target to move');

  const percent = movedTarget(target, requestSums(advice, resource, decisions), hpa);
  const [min, max] = [Math.min(TARGET_BOUNDS.min, target.percent), Math.max(TARGET_BOUNDS.max, target.percent)];
  return percent >= min && percent <= max
    ? { target, percent }
    : refuse(`its target would have to leave the range of ${min} to ${max} %`);
}

function movedTarget({ percent }: Target, sums: RequestSums, hpa: HPACoordination): number {
  const exact = (percent * sums.before) / sums.after;
  // The recommender rounds requests up, so it may have had to pull its own target back within bounds.
  const isAsRecommended = Math.abs(exact - (hpa.currentTarget * sums.running) / sums.recommended) < 1e-6;
  return Math.round(isAsRecommended ? (hpa.recommendedTarget ?? exact) : exact);
}

/** Over a pod's regular containers. Injected ones count too, with the requests that they have now. */
function requestSums(advice: Advice, resource: ResourceName, decisions: Decision[]): RequestSums {
  const rows = advice.containers
    .filter(({ init }) => !init)
    .map(({ name, current, recommended }) => {
      const running = amountOf(current.requests?.[resource], resource) ?? 0;
      const { written, target } = decisions.find(({ container }) => container.name === name) ?? {};
      const before = written?.requests ?? written?.limits ?? running;
      const after = target?.requests ?? before;
      return { running, before, after, recommended: amountOf(recommended.requests?.[resource], resource) ?? running };
    });
  return {
    running: sumOf(rows, (row) => row.running),
    recommended: sumOf(rows, (row) => row.recommended),
    before: sumOf(rows, (row) => row.before),
    after: sumOf(rows, (row) => row.after),
  };
}

interface Metric {
  /** Absent when the metric does not depend on a request. */
  resource?: ResourceName;
  target?: Target;
}

/** A patch replaces the list of metrics as a whole. */
function metricsOf(autoscaler: Rendered): Metric[] {
  const layer = autoscaler.layers.findLast(
    ({ content }) => valueAt(content, 'spec', 'metrics') ?? valueAt(content, 'spec', V1_TARGET),
  );
  const spec = valueAt(layer?.content, 'spec');
  const metric = (resource: ResourceName, ...path: Edit['path']): Metric => {
    const percent = valueAt(spec, ...path);
    if (!layer || typeof percent !== 'number') return { resource };
    const target = { autoscaler, resource, percent, file: layer.file, path: [...layer.path, 'spec', ...path] };
    return { resource, target };
  };

  const metrics = listAt(spec, 'metrics');
  // Without any metric, Kubernetes scales on CPU utilization.
  if (metrics.length === 0) return [metric('cpu', V1_TARGET)];
  return metrics.map((entry, index) => {
    const source = valueAt(entry, 'resource') ?? valueAt(entry, 'containerResource');
    const resource = ResourceName.find((name) => name === valueAt(source, 'name'));
    if (!resource || valueAt(source, 'target', 'type') === 'AverageValue') return {};
    return metric(resource, 'metrics', index, 'resource', 'target', 'averageUtilization');
  });
}
