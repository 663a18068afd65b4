import type { ContainerChange } from '../../../../generated/models.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import {
  describeSize,
  sameSize,
  sized,
  slotName,
  toResources,
  type Size,
  type Step,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import type { TargetMove } from './state.ts';

/** Only the values that differ. */
export function containerChanges(steps: readonly Step[]): ContainerChange[] {
  const differing = (size: Size, other: Size): Size => ({
    request: size.request === other.request ? undefined : size.request,
    limit: size.limit === other.limit ? undefined : size.limit,
  });
  return [...groupBy(realSteps(steps), ({ container }) => container)].map(([name, own]) => ({
    name,
    from: toResources(own.map((step) => sized(step, differing(step.from, step.to)))),
    to: toResources(own.map((step) => sized(step, differing(step.to, step.from)))),
  }));
}

export function describeSteps(steps: readonly Step[]): string {
  const describe = (step: Step): string =>
    `${slotName(step)} ${describeSize(step.from, step.resource)} to ${describeSize(step.to, step.resource)}`;
  return realSteps(steps).map(describe).join(', ') || 'the values that the pods had in place, now in the template';
}

function realSteps(steps: readonly Step[]): Step[] {
  return steps.filter(({ from, to }) => !sameSize(from, to));
}

export function targetDetails(target: TargetMove | undefined): Record<string, string> {
  if (!target) return {};
  const { name, resource, from, to } = target;
  return { hpa: name, hpaResource: resource, hpaTargetFrom: String(from), hpaTargetTo: String(to) };
}
