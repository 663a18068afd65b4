// Whether the workload can bear the way that the change would be made.
import { traitsOf } from '../../../../../platform/domain/kubernetes/kinds.ts';
import { ANNOTATIONS } from '../../../../../platform/domain/kubernetes/names.ts';
import type { Pod, PodDisruptionBudget } from '../../../../../platform/domain/kubernetes/objects.ts';
import { containerIn, restartsOnResize } from '../../../../../platform/domain/kubernetes/pods.ts';
import { hasLabels, selects } from '../../../../../platform/domain/kubernetes/selectors.ts';
import type { Slot } from '../../../../../platform/domain/kubernetes/sizes.ts';
import {
  desiredPods,
  rolloutPace,
  scaled,
  templateOf,
  updateStrategyOf,
} from '../../../../../platform/domain/kubernetes/workloads.ts';
import { blocked, type Notice } from '../pass.ts';
import type { Situation, Target } from '../situation.ts';
import type { Method } from '../state.ts';

const WAIVER = `set the annotation ${ANNOTATIONS.allowDisruption}=true`;

export function disruptionRefusal(situation: Situation, method: Method, slots: readonly Slot[]): Notice | undefined {
  const { workload, object } = situation;
  const pods = desiredPods(workload.kind, object);
  if (pods === 0 || allowsDisruption(situation)) return undefined;
  const { surge, unavailable } = rolloutPace(workload.kind, object);
  const interrupts = method === 'resize' ? restartsContainers(situation, slots) : surge < 1 || unavailable > 0;
  if (!interrupts) return undefined;

  const how = method === 'resize' ? 'the resize restarts a container' : 'a rollout stops a pod before another is ready';
  if (pods === 1 && !traitsOf(workload.kind).onEveryNode) {
    return blocked('SingleReplicaUnsafe', `There is one replica, and ${how}. Add a replica, or ${WAIVER}.`);
  }
  const strict = situation.disruptionBudgets.find(
    (budget) => selects(budget.spec.selector, templateOf(object).metadata?.labels) && allowsNone(budget, pods),
  );
  if (strict) {
    const message = `The PodDisruptionBudget ${strict.metadata.name} allows no disruption, and ${how}. Loosen it, or ${WAIVER}.`;
    return blocked('SingleReplicaUnsafe', message);
  }
  if (method === 'rollout' && traitsOf(workload.kind).rollout.mayStopAll && unavailable >= pods) {
    return blocked(
      'RolloutUnsafe',
      `A rollout would stop all ${pods} pods at once. Use a gradual rolling update, or ${WAIVER}.`,
    );
  }
  return undefined;
}

export function allowsDisruption({ object }: Target): boolean {
  return object.metadata.annotations?.[ANNOTATIONS.allowDisruption] === 'true';
}

export function restartsContainers({ object }: Target, slots: readonly Slot[]): boolean {
  const { spec } = templateOf(object);
  return slots.some(({ container, resource }) => restartsOnResize(containerIn(spec, container), resource));
}

function allowsNone({ spec: { minAvailable, maxUnavailable } }: PodDisruptionBudget, pods: number): boolean {
  if (maxUnavailable !== undefined) return scaled(maxUnavailable, pods, Math.ceil) === 0;
  return minAvailable !== undefined && scaled(minAvailable, pods, Math.ceil) >= pods;
}

/** A rollout that could not reach every pod. */
export function pausedRolloutRefusal({ workload, object }: Target): Notice | undefined {
  if (object.spec.paused) return blocked('RolloutPaused', `This ${workload.kind} is paused. Resume it.`);
  if (!updateStrategyOf(object).rollingUpdate?.partition) return undefined;
  return blocked('RolloutPaused', 'A partition holds back the updates of this StatefulSet. Set it to 0.');
}

export function nodeRefusal(situation: Situation, pods: readonly Pod[], { resource }: Slot): Notice | undefined {
  for (const pod of pods) {
    const node = situation.nodeOf(pod);
    const hasSwap = resource === 'memory' && Boolean(node?.status?.nodeInfo?.swap?.capacity);
    const isExcluded = situation.agent.unsupportedNodes.some((labels) => hasLabels(node?.metadata.labels, labels));
    if (!node || !(hasSwap || isExcluded)) continue;
    const why = hasSwap ? 'has swap' : 'matches --unsupported-nodes';
    const message = `The node ${node.metadata.name} ${why}, so ${resource} is not resized in place there. Use the rollout strategy.`;
    return blocked('UnsupportedNode', message, { details: { pod: pod.metadata.name }, needsRollout: true });
  }
  return undefined;
}
