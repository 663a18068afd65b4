// What the four kinds of workload have in common, and how each replaces its pods.
import type { WorkloadKind } from '../../../generated/models.ts';
import type { IntOrPercent, PodTemplate, UpdateStrategy, WorkloadObject } from './objects.ts';

export function templateOf({ spec }: WorkloadObject): PodTemplate {
  return spec.jobTemplate?.spec.template ?? spec.template ?? { spec: { containers: [] } };
}

/** The `spec` of a workload that holds nothing but this template. */
export function specAround<T>(kind: WorkloadKind, template: T): { template: T } | { jobTemplate: object } {
  return kind === 'CronJob' ? { jobTemplate: { spec: { template } } } : { template };
}

/** A CronJob promises no running pod. */
export function desiredPods(kind: WorkloadKind, { spec, status }: WorkloadObject): number {
  if (kind === 'CronJob') return 0;
  return kind === 'DaemonSet' ? (status?.desiredNumberScheduled ?? 0) : (spec.replicas ?? 1);
}

export function updateStrategyOf({ spec }: WorkloadObject): UpdateStrategy {
  return spec.strategy ?? spec.updateStrategy ?? {};
}

/** Its controller replaces a pod only after someone else has removed it. */
export function updatesOnDelete(object: WorkloadObject): boolean {
  return updateStrategyOf(object).type === 'OnDelete';
}

/** How many pods a rollout adds, and how many it lets be missing. */
export function rolloutPace(kind: WorkloadKind, object: WorkloadObject): { surge: number; unavailable: number } {
  const pods = desiredPods(kind, object);
  const { type, rollingUpdate: { maxSurge, maxUnavailable } = {} } = updateStrategyOf(object);
  if (type === 'Recreate') return { surge: 0, unavailable: pods };
  if (type === 'OnDelete' || kind === 'StatefulSet' || kind === 'CronJob') return { surge: 0, unavailable: 1 };
  if (kind === 'DaemonSet') {
    return { surge: scaled(maxSurge ?? 0, pods, Math.ceil), unavailable: scaled(maxUnavailable ?? 1, pods, Math.ceil) };
  }
  return {
    surge: scaled(maxSurge ?? '25%', pods, Math.ceil),
    unavailable: scaled(maxUnavailable ?? '25%', pods, Math.floor),
  };
}

export function scaled(value: IntOrPercent, total: number, round: (value: number) => number): number {
  return typeof value === 'number' ? value : round((Number.parseFloat(value) * total) / 100);
}

/** Its controller has seen the latest spec. */
export function isObserved(kind: WorkloadKind, { metadata, status }: WorkloadObject): boolean {
  return kind === 'CronJob' || (status?.observedGeneration ?? 0) >= (metadata.generation ?? 0);
}

/** Every pod comes from the current template, ready or not. */
export function isRolledOut(kind: WorkloadKind, object: WorkloadObject): boolean {
  const { status = {} } = object;
  const [updated = 0, all = 0] =
    kind === 'DaemonSet'
      ? [status.updatedNumberScheduled, status.desiredNumberScheduled]
      : [status.updatedReplicas, status.replicas];
  return isObserved(kind, object) && updated >= all;
}
