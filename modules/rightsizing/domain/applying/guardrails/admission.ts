// Whether Kubernetes would take the pods as a whole: their QoS class, the LimitRanges and the quotas.
import { hasPodLevelResources, withSizes } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import { sizesAfter, sizesBefore, type Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { desiredPods, rolloutPace } from '../../../../../platform/domain/kubernetes/workloads.ts';
import { newPod, resizesFor } from '../live.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import type { Method } from '../state.ts';
import { classRefusal } from './in-place.ts';
import { limitRangeViolation } from './limit-range.ts';
import { quotaShortfall, type Demand } from './quota.ts';

export function admissionRefusal(pass: Pass, steps: readonly Step[], method: Method): Notice | undefined {
  const { situation, pods } = pass;
  const demand = quotaDemand(pass, steps, method);
  if (hasPodLevelResources(demand.after)) {
    return blocked(
      'PodLevelResources',
      'The pod template sets resources for the pod as a whole, which Allot does not size.',
    );
  }
  const ofClass = method === 'resize' ? classRefusal(pass, steps) : undefined;
  if (ofClass) return ofClass;

  const resized = method === 'resize' ? pods.map((pod) => withSizes(pod.spec, resizesFor(pod, sizesAfter(steps)))) : [];
  const violation = [demand.after, ...resized]
    .map((pod) => limitRangeViolation(situation.limitRanges, pod))
    .find(Boolean);
  if (violation) return blocked('LimitRange', violation);
  const shortfall = quotaShortfall(situation.quotas, demand, situation.quotaClaims);
  return shortfall ? blocked('ResourceQuota', shortfall) : undefined;
}

export function quotaDemand({ situation, state, pods }: Pass, steps: readonly Step[], method: Method): Demand {
  const { workload, object } = situation;
  const fresh = withSizes(newPod(situation), state.holds);
  return {
    before: withSizes(fresh, sizesBefore(steps)),
    after: withSizes(fresh, sizesAfter(steps)),
    replaced: Math.max(pods.length, desiredPods(workload.kind, object), 1),
    added: method === 'rollout' ? Math.min(rolloutPace(workload.kind, object).surge, pods.length) : 0,
  };
}
