import type { ResourceName } from '../../../../generated/models.ts';
import { FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { HorizontalPodAutoscaler } from '../../../../platform/domain/kubernetes/objects.ts';
import type { DisownTarget } from './actions.ts';
import { targetApplier } from './conflict.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';

/** Its utilization target for this resource, over whole pods or over one container, and where that stands. */
export function utilizationTarget(
  { spec }: HorizontalPodAutoscaler,
  resource: ResourceName,
): { path: string; target?: number } | undefined {
  return (['resource', 'containerResource'] as const).flatMap((field) =>
    (spec.metrics ?? []).flatMap(({ [field]: source }, index) =>
      source?.name === resource && source.target.type === 'Utilization'
        ? {
            path: `/spec/metrics/${index}/${field}/target/averageUtilization`,
            target: source.target.averageUtilization,
          }
        : [],
    ),
  )[0];
}

export function liveTarget(
  { autoscalers }: Target,
  { name, resource }: { name: string; resource: ResourceName },
): { autoscaler: HorizontalPodAutoscaler; target: number } | undefined {
  const autoscaler = autoscalers.find(({ metadata }) => metadata.name === name);
  const target = autoscaler && utilizationTarget(autoscaler, resource)?.target;
  return autoscaler && target !== undefined ? { autoscaler, target } : undefined;
}

/** Writing a target makes the agent the owner of the HPA's metrics, which it stays no longer than it must. */
export function disownTargets({ situation, state }: Pass<Target>): DisownTarget[] {
  return situation.autoscalers
    .filter(({ metadata }) => metadata.managedFields?.some(({ manager }) => manager === FIELD_MANAGER))
    .filter((autoscaler) => autoscaler.metadata.name !== state.heldTarget?.name || targetApplier(autoscaler))
    .map((autoscaler) => ({ kind: 'disownTarget', autoscaler }));
}
