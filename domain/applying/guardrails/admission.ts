// Whether Kubernetes would take the pods as a whole: their QoS class, the LimitRanges and the quotas.
import { ResourceName } from '../../../generated/models.ts';
import type { PodSpec } from '../../kubernetes/objects.ts';
import { desiredPods, rolloutPace } from '../../kubernetes/workloads.ts';
import { resizesFor } from '../live.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import { hasPodLevelResources, qosClass, withSizes } from '../../kubernetes/pod-resources.ts';
import { newPod } from '../pod-shape.ts';
import { resourcesOf, sizesAfter, sizesBefore, type Step } from '../../kubernetes/sizes.ts';
import type { Method } from '../state.ts';
import { limitRangeViolation } from './limit-range.ts';
import { quotaShortfall } from './quota.ts';
import type { Draft } from './steps.ts';

/** Keeps the steps of both resources if they are admitted together, or else those of one. */
export function keepAdmitted(pass: Pass, draft: Draft, method: Method): void {
  const refusal = draft.steps.length > 0 ? admissionRefusal(pass, draft.steps, method) : undefined;
  if (!refusal) return;
  const alone = ResourceName.map((resource) => draft.steps.filter((step) => step.resource === resource));
  const kept = alone.find((steps) => steps.length > 0 && !admissionRefusal(pass, steps, method)) ?? [];
  draft.refusals.push({ ...refusal, resources: resourcesOf(draft.steps.filter((step) => !kept.includes(step))) });
  draft.steps = kept;
}

export function admissionRefusal(pass: Pass, steps: readonly Step[], method: Method): Notice | undefined {
  const { situation, state, pods } = pass;
  const sizes = sizesAfter(steps);
  const fresh = withSizes(newPod(situation), state.holds);
  if (hasPodLevelResources(fresh)) {
    return blocked(
      'PodLevelResources',
      'The pod template sets resources for the pod as a whole, which Allot does not size.',
    );
  }
  const before = withSizes(fresh, sizesBefore(steps));
  const after = withSizes(fresh, sizes);
  const resized =
    method === 'resize' ? pods.map((pod) => [pod.spec, withSizes(pod.spec, resizesFor(pod, sizes))] as const) : [];
  const pairs = [[before, after] as const, ...resized];

  const qos = pairs.map(([from, to]) => qosRefusal(from, to, method)).find(Boolean);
  if (qos) return blocked('QoSClass', qos);
  const violation = pairs.map(([, to]) => limitRangeViolation(situation.limitRanges, to)).find(Boolean);
  if (violation) return blocked('LimitRange', violation);

  const { workload, object, quotas } = situation;
  const replaced = Math.max(pods.length, desiredPods(workload.kind, object), 1);
  const added = method === 'rollout' ? Math.min(rolloutPace(workload.kind, object).surge, pods.length) : 0;
  const shortfall = quotaShortfall(quotas, { before, after, replaced, added });
  return shortfall ? blocked('ResourceQuota', shortfall) : undefined;
}

function qosRefusal(before: PodSpec, after: PodSpec, method: Method): string | undefined {
  const [from, to] = [qosClass(before), qosClass(after)];
  if (from === to) return undefined;
  if (from === 'Guaranteed') {
    return 'The pods would lose the Guaranteed QoS class. To keep it, set cpu.limits to ratio with a limitRatio of "1", and memory.limitEqualsRequest.';
  }
  return method === 'resize'
    ? `A resize cannot turn ${from} pods into ${to} ones. Use the rollout strategy.`
    : undefined;
}
