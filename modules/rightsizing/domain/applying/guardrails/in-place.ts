// What a resize cannot do, and a rollout could.
import { qosClass, withSizes } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import { containerIn, restartsOnResize } from '../../../../../platform/domain/kubernetes/pods.ts';
import { sizesAfter, sizesBefore, slotName, type Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../../platform/domain/kubernetes/workloads.ts';
import { isResizable, newPod, resizesFor } from '../live.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import type { Situation } from '../situation.ts';
import { nodeRefusal } from './disruption.ts';
import type { Objection } from './guardrail.ts';
import { restartRefusal } from './runtimes.ts';

export const FIRST_MINOR_WITH_RESIZE = 33;
const FIRST_MINOR_TO_LOWER_MEMORY_LIMITS = 34;

export function canResizePods({ kubernetesMinor = Infinity }: Situation): boolean {
  return kubernetesMinor >= FIRST_MINOR_WITH_RESIZE;
}

export function resizeObjection({ situation, pods }: Pass, step: Step): Objection | undefined {
  if (!isResizable(templateOf(situation.object), step)) {
    return needsRollout(`${step.container} is an init container, which cannot be resized in place.`);
  }
  if (step.to.limit === undefined && step.to.request === step.from.request) {
    return needsRollout(`The limit of ${slotName(step)} cannot be removed in place.`);
  }
  return nodeRefusal(situation, pods, step) ?? memoryLimitObjection(situation, step) ?? restartRefusal(situation, step);
}

function memoryLimitObjection(situation: Situation, step: Step): Objection | undefined {
  const { kubernetesMinor = Infinity, object } = situation;
  const { container, resource, from, to } = step;
  const lowers = resource === 'memory' && (to.limit ?? Infinity) < (from.limit ?? Infinity);
  if (!lowers || kubernetesMinor >= FIRST_MINOR_TO_LOWER_MEMORY_LIMITS) return undefined;
  if (restartsOnResize(containerIn(templateOf(object).spec, container), resource)) return undefined;
  return {
    ...needsRollout(`Kubernetes 1.${kubernetesMinor} cannot lower or add the memory limit of ${container} in place.`),
    upTo: { request: to.request, limit: from.limit },
    partsPair: true,
  };
}

export function classRefusal({ situation, state, pods }: Pass, steps: readonly Step[]): Notice | undefined {
  const fresh = withSizes(newPod(situation), state.holds);
  const sizes = sizesAfter(steps);
  const [from, to] =
    [
      [withSizes(fresh, sizesBefore(steps)), withSizes(fresh, sizes)],
      ...pods.map((pod) => [pod.spec, withSizes(pod.spec, resizesFor(pod, sizes))]),
    ]
      .map((specs) => specs.map(qosClass))
      .find(([before, after]) => before !== after) ?? [];
  if (!from || !to) return undefined;
  const message = `A resize cannot turn ${from} pods into ${to} ones. Use the rollout strategy.`;
  return blocked('QoSClass', message, { needsRollout: true });
}

function needsRollout(why: string): Notice {
  return blocked('RolloutRequired', `${why} Use the rollout strategy.`, { needsRollout: true });
}
