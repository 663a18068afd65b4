import { ResourceName } from '../../generated/models.ts';
import type { HorizontalPodAutoscaler } from '../kubernetes/objects.ts';
import type { Target } from './situation.ts';

/** The resources whose requests decide when it scales. */
export function coupledResources({ spec }: HorizontalPodAutoscaler): ResourceName[] {
  const sources = (spec.metrics ?? []).flatMap((metric) => metric.resource ?? metric.containerResource ?? []);
  return ResourceName.filter((resource) =>
    sources.some(({ name, target }) => name === resource && target.type === 'Utilization'),
  );
}

/** Where its metrics list the utilization of this resource over whole pods, or -1. */
export function metricIndex({ spec }: HorizontalPodAutoscaler, resource: ResourceName): number {
  return (spec.metrics ?? []).findIndex(
    (metric) => metric.resource?.name === resource && metric.resource.target.type === 'Utilization',
  );
}

export function utilizationTarget(autoscaler: HorizontalPodAutoscaler, resource: ResourceName): number | undefined {
  return autoscaler.spec.metrics?.[metricIndex(autoscaler, resource)]?.resource?.target.averageUtilization;
}

export function liveTarget(
  { autoscalers }: Target,
  { name, resource }: { name: string; resource: ResourceName },
): { autoscaler: HorizontalPodAutoscaler; target: number } | undefined {
  const autoscaler = autoscalers.find(({ metadata }) => metadata.name === name);
  const target = autoscaler && utilizationTarget(autoscaler, resource);
  return autoscaler && target !== undefined ? { autoscaler, target } : undefined;
}
