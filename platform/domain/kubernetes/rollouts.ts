// How each kind's controller replaces its pods.
import type { IntOrPercent, UpdateStrategy, WorkloadObject } from './objects.ts';

/** How many pods a rollout adds, and how many it lets be missing. */
export interface Pace {
  surge: number;
  unavailable: number;
}

export interface RolloutRules {
  desiredPods: (object: WorkloadObject) => number;
  pace: (object: WorkloadObject, pods: number) => Pace;
  /** Whether the controller has seen the latest spec. */
  isObserved: (object: WorkloadObject) => boolean;
  /** Whether every pod comes from the spec that it has seen, ready or not. */
  isUpdated: (object: WorkloadObject) => boolean;
  /** Its strategy can be one that stops every pod at once. */
  mayStopAll?: boolean;
  /** It waits for a broken pod to become ready before it would replace it, which is for ever. */
  waitsForBrokenPods?: boolean;
  /** Where it judges a new template by itself: the revision that it is at, and why it has rejected that. */
  canary?: (object: WorkloadObject) => { revision?: string; failure?: string };
}

export const POD_BY_POD: RolloutRules = {
  desiredPods: ({ spec }) => spec.replicas ?? 1,
  pace: () => ({ surge: 0, unavailable: 1 }),
  isObserved: ({ metadata, status }) => Number(status?.observedGeneration ?? 0) >= (metadata.generation ?? 0),
  isUpdated: ({ status }) => (status?.updatedReplicas ?? 0) >= (status?.replicas ?? 0),
};

export const DEPLOYMENT: RolloutRules = {
  ...POD_BY_POD,
  pace: (object, pods) => {
    const { type, rollingUpdate } = updateStrategyOf(object);
    return type === 'Recreate' ? { surge: 0, unavailable: pods } : byQuarters(rollingUpdate, pods);
  },
  mayStopAll: true,
};

export const STATEFUL_SET: RolloutRules = { ...POD_BY_POD, waitsForBrokenPods: true };

export const DAEMON_SET: RolloutRules = {
  ...POD_BY_POD,
  desiredPods: ({ status }) => status?.desiredNumberScheduled ?? 0,
  pace: (object, pods) => {
    const { maxSurge = 0, maxUnavailable = 1 } = updateStrategyOf(object).rollingUpdate ?? {};
    if (updatesOnDelete(object)) return POD_BY_POD.pace(object, pods);
    return { surge: scaled(maxSurge, pods, Math.ceil), unavailable: scaled(maxUnavailable, pods, Math.ceil) };
  },
  isUpdated: ({ status }) => (status?.updatedNumberScheduled ?? 0) >= (status?.desiredNumberScheduled ?? 0),
};

export const CRON_JOB: RolloutRules = { ...POD_BY_POD, desiredPods: () => 0, isObserved: () => true };

export const ARGO_ROLLOUT: RolloutRules = {
  ...POD_BY_POD,
  pace: (object, pods) => {
    const { blueGreen, canary } = updateStrategyOf(object);
    return blueGreen ? { surge: pods, unavailable: 0 } : byQuarters(canary, pods);
  },
  isObserved: (object) =>
    POD_BY_POD.isObserved(object) &&
    Number(object.status?.workloadObservedGeneration ?? Infinity) >= (object.lender?.object.metadata.generation ?? 0),
  isUpdated: (object) => {
    const { stableRS, currentPodHash, abort, pauseConditions = [] } = object.status ?? {};
    return stableRS === currentPodHash && !abort && pauseConditions.length === 0 && POD_BY_POD.isUpdated(object);
  },
  mayStopAll: true,
  canary: ({ status: { currentPodHash, abort, phase, message = '' } = {} }) => ({
    revision: currentPodHash,
    failure: abort || phase === 'Degraded' ? message : undefined,
  }),
};

function byQuarters(limits: UpdateStrategy['rollingUpdate'], pods: number): Pace {
  const { maxSurge = '25%', maxUnavailable = '25%' } = limits ?? {};
  return { surge: scaled(maxSurge, pods, Math.ceil), unavailable: scaled(maxUnavailable, pods, Math.floor) };
}

export function updateStrategyOf({ spec }: WorkloadObject): UpdateStrategy {
  return spec.strategy ?? spec.updateStrategy ?? {};
}

/** Its controller replaces a pod only after someone else has removed it. */
export function updatesOnDelete(object: WorkloadObject): boolean {
  return updateStrategyOf(object).type === 'OnDelete';
}

export function scaled(value: IntOrPercent, total: number, round: (value: number) => number): number {
  return typeof value === 'number' ? value : round((Number.parseFloat(value) * total) / 100);
}
