// Questions about a workload of any kind, answered by its descriptor.
import type { WorkloadKind } from '../../../generated/models.ts';
import { valueAt } from '../json-data.ts';
import { descriptorOf, DESCRIPTORS, traitsOf } from './kinds.ts';
import type { PodTemplate, WorkloadObject } from './objects.ts';
import type { Pace } from './rollouts.ts';

export { scaled, updatesOnDelete, updateStrategyOf } from './rollouts.ts';

/** A cached object has it at `spec.template`, whatever its kind. A custom resource may have only a part of one. */
export function templateOf({ spec }: WorkloadObject): PodTemplate {
  const holder = DESCRIPTORS.find(({ templatePath }) => valueAt(spec, ...templatePath, 'spec', 'containers'));
  return holder ? (valueAt(spec, ...holder.templatePath) as PodTemplate) : { spec: { containers: [] } };
}

/** From `spec` to the pod template. */
export function templatePathOf(kind: WorkloadKind): readonly string[] {
  return descriptorOf(kind)?.templatePath ?? ['template'];
}

/** The `spec` of a workload that holds nothing but this template. */
export function specAround(kind: WorkloadKind, template: object): object {
  return templatePathOf(kind).reduceRight((inner, field) => ({ [field]: inner }), template);
}

export function desiredPods(kind: WorkloadKind, object: WorkloadObject): number {
  return traitsOf(kind).rollout.desiredPods(object);
}

export function rolloutPace(kind: WorkloadKind, object: WorkloadObject): Pace {
  return traitsOf(kind).rollout.pace(object, desiredPods(kind, object));
}

/** Its controller has seen the latest spec. */
export function isObserved(kind: WorkloadKind, object: WorkloadObject): boolean {
  return traitsOf(kind).rollout.isObserved(object);
}

/** Every pod comes from the current template, ready or not. */
export function isRolledOut(kind: WorkloadKind, object: WorkloadObject): boolean {
  return isObserved(kind, object) && traitsOf(kind).rollout.isUpdated(object);
}
