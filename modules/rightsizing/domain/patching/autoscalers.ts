// Reads HPAs and KEDA's ScaledObjects, and finds where a target is written.
import { ResourceName, type Autoscaler } from '../../../../generated/models.ts';
import { listAt, textAt, valueAt, type Path } from '../../../../platform/domain/json-data.ts';
import { USUAL_KIND } from '../../../../platform/domain/kubernetes/kinds.ts';
import { withAutoscaler, type Facts, type Scaling } from '../planning/facts.ts';
import type { Edit } from './manifests.ts';
import type { Match } from './matching.ts';
import { SCALED_OBJECT, type Rendered } from './rendered.ts';

const V1_TARGET = 'targetCPUUtilizationPercentage';
/** Kubernetes' own, for an HPA without metrics. It also stands in for a target that cannot be read. */
const DEFAULT_TARGET = 80;

export interface Target extends Omit<Edit, 'value'> {
  autoscaler: Rendered;
  percent: number;
}

type Metric = Autoscaler['metrics'][number] & { written?: Target };

export interface DeclaredScaling {
  hpa?: Scaling;
  /** As the manifest has it, if this is the autoscaler that the recommendation knows. */
  target?: Target;
}

/** Those that scale the workload, or may: one that names no namespace can be applied to any. */
export function autoscalersOf({ workload, advice }: Match, autoscalers: readonly Rendered[]): Rendered[] {
  const named = autoscalers.filter(
    ({ scales, layers }) =>
      scales === workload.name &&
      (textAt(layers[0].content, 'spec', 'scaleTargetRef', 'kind') ?? USUAL_KIND) === workload.kind,
  );
  return named.filter(({ namespace, overlay }) =>
    namespace === undefined
      ? overlay === undefined || overlay === workload.overlay
      : namespace === advice.workload.namespace,
  );
}

/** Lays the manifests' autoscalers over the one that the recommendation knows. Only where both agree can a target move. */
export function declaredScaling(facts: Facts, workload: Rendered, autoscalers: readonly Rendered[]): DeclaredScaling {
  const known = facts.hpa;
  const [first] = autoscalers;
  if (!first)
    return { hpa: known && { ...known, obstacle: known.obstacle ?? 'its manifest is not with that of the workload' } };

  const metrics = autoscalers.flatMap(metricsOf);
  const declared = withAutoscaler(facts, { name: hpaNameOf(first), metrics }).hpa;
  const unlike = first.obstacle ?? 'its manifest differs from what the recommendation knows of it';
  if (!declared) return { hpa: known && { ...known, obstacle: unlike } };
  if (!known) return { hpa: declared };
  if (!isSame(known, declared) || first.obstacle) {
    const resources = ResourceName.filter((one) => [...known.resources, ...declared.resources].includes(one));
    return { hpa: { ...declared, resources, container: undefined, obstacle: unlike } };
  }

  const target = metrics.find(
    ({ name, container, written }) => written && name === known.metric && container === known.container,
  )?.written;
  return {
    hpa: { ...declared, currentTarget: known.currentTarget, obstacle: obstacleTo(target, first, workload) },
    target,
  };
}

/** Undefined unless the autoscaler has just one metric, with a target that is written out. */
export function targetOf(autoscaler: Rendered): Target | undefined {
  const [metric, ...others] = metricsOf(autoscaler);
  return others.length === 0 ? metric?.written : undefined;
}

function isSame(known: Scaling, declared: Scaling): boolean {
  const hasLostMetrics = known.skipReason === 'unsupported-metrics' && declared.skipReason !== known.skipReason;
  return !hasLostMetrics && (['name', 'metric', 'container'] as const).every((key) => known[key] === declared[key]);
}

function obstacleTo(target: Target | undefined, autoscaler: Rendered, workload: Rendered): string | undefined {
  if (autoscaler.kind === SCALED_OBJECT) return 'KEDA sets its target';
  if (!target) return 'its manifest has no number for its target';
  const isTogether =
    autoscaler.namespace === workload.namespace &&
    (workload.namespace !== undefined || autoscaler.overlay === workload.overlay);
  return isTogether ? undefined : 'its manifest does not name the same namespace as that of the workload';
}

function hpaNameOf({ kind, name, layers }: Rendered): string {
  if (kind !== SCALED_OBJECT) return name;
  const chosen = textAt(layers[0].content, 'spec', 'advanced', 'horizontalPodAutoscalerConfig', 'name');
  return chosen ?? `keda-hpa-${name}`;
}

/** A patch replaces the list of metrics or triggers as a whole. */
function metricsOf(autoscaler: Rendered): Metric[] {
  const layer = autoscaler.layers.findLast(({ content }) =>
    ['metrics', 'triggers', V1_TARGET].some((key) => valueAt(content, 'spec', key)),
  );
  const spec = valueAt(layer?.content, 'spec');
  const utilization = (name: string, container: string | undefined, path: Path): Metric => {
    const percent = Number(textAt(spec, ...path));
    if (!layer || !(percent >= 1)) return { name, container, type: 'utilization', target: DEFAULT_TARGET };
    const written = { autoscaler, percent, file: layer.file, path: [...layer.path, 'spec', ...path] };
    return { name, container, type: 'utilization', target: percent, written };
  };
  const other = (name: string): Metric => ({ name, type: 'value', target: 0 });

  if (autoscaler.kind === SCALED_OBJECT) {
    return listAt(spec, 'triggers').map((trigger, index) => {
      const name = textAt(trigger, 'type') ?? '';
      const type = textAt(trigger, 'metricType') ?? textAt(trigger, 'metadata', 'type');
      const container = textAt(trigger, 'metadata', 'containerName');
      return type === 'AverageValue'
        ? other(name)
        : utilization(name, container, ['triggers', index, 'metadata', 'value']);
    });
  }
  const metrics = listAt(spec, 'metrics');
  if (metrics.length === 0) return [utilization('cpu', undefined, [V1_TARGET])];
  return metrics.map((entry, index) => {
    const key = valueAt(entry, 'containerResource') ? 'containerResource' : 'resource';
    const name = textAt(entry, key, 'name') ?? '';
    if (valueAt(entry, key, 'target', 'type') === 'AverageValue') return other(name);
    return utilization(name, textAt(entry, key, 'container'), ['metrics', index, key, 'target', 'averageUtilization']);
  });
}
