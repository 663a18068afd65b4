// Other autoscalers on the same workload.
import type { ResourceName } from '../../../generated/models.ts';
import { sumOf } from '../../collections.ts';
import type { HorizontalPodAutoscaler, PodSpec } from '../../kubernetes/objects.ts';
import { runningContainers } from '../../kubernetes/pods.ts';
import { coupledResources, utilizationTarget } from '../autoscalers.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import { withSizes } from '../../kubernetes/pod-resources.ts';
import { newPod } from '../pod-shape.ts';
import type { Situation } from '../situation.ts';
import { amountIn, sizesAfter, sizesBefore, type Step } from '../../kubernetes/sizes.ts';
import type { TargetMove } from '../state.ts';

export function autoscalerOn({ autoscalers }: Situation, resource: ResourceName): HorizontalPodAutoscaler | undefined {
  return autoscalers.find((autoscaler) => coupledResources(autoscaler).includes(resource));
}

/** Lowering a request that an HPA divides by adds pods, which lowers their usage, which lowers the request again. */
export function couplingRefusal(situation: Situation, resource: ResourceName): Notice | undefined {
  const autoscaler = autoscalerOn(situation, resource);
  const obstacle = autoscaler && coordinationObstacle(situation, autoscaler, resource);
  return obstacle ? coupled(autoscaler.metadata.name, resource, obstacle) : undefined;
}

function coordinationObstacle(
  situation: Situation,
  autoscaler: HorizontalPodAutoscaler,
  resource: ResourceName,
): string | undefined {
  const { policy, autoscalers, recommendation } = situation;
  if (!policy.rules.hpa.coordinate) return 'set hpa.coordinate in the policy to move its target along with them';
  const isSimple = autoscalers.length === 1 && autoscaler.spec.metrics?.length === 1;
  if (!isSimple || utilizationTarget(autoscaler, resource) === undefined) {
    return 'its target can only be moved when that is the one metric, measured over whole pods';
  }
  const advice = recommendation?.hpa;
  if (advice?.name !== autoscaler.metadata.name || advice.metric !== resource)
    return 'the hub has not seen it in the metrics yet';
  return advice.recommendedTarget === undefined
    ? `the hub cannot move its target (${advice.skipReason ?? 'no reason given'})`
    : undefined;
}

/** The target at which the HPA scales on the same usage as before. Injected containers count, as they do for it. */
export function coordinatedTarget(
  pass: Pass,
  steps: readonly Step[],
  resource: ResourceName,
): TargetMove | Notice | undefined {
  const { situation, state } = pass;
  const autoscaler = autoscalerOn(situation, resource);
  const from = autoscaler && utilizationTarget(autoscaler, resource);
  if (!autoscaler || from === undefined) return undefined;
  const { name } = autoscaler.metadata;
  const pod = withSizes(newPod(situation), state.holds);
  const requestsIn = (spec: PodSpec): number[] =>
    runningContainers(spec).map(({ resources }) => amountIn(resources?.requests, resource) ?? 0);
  const before = requestsIn(withSizes(pod, sizesBefore(steps)));
  const after = requestsIn(withSizes(pod, sizesAfter(steps)));
  if (before.includes(0)) return coupled(name, resource, 'a container has no such request');

  const to = Math.round((from * sumOf(before, Number)) / sumOf(after, Number));
  const { hpa } = situation.policy.rules;
  const [min, max] = [Math.min(hpa.min, from), Math.max(hpa.max, from)];
  if (to >= min && to <= max) return { name, resource, from, to };
  return coupled(name, resource, `its target would have to be ${to} %, outside ${min} to ${max} %`);
}

function coupled(name: string, resource: ResourceName, obstacle: string): Notice {
  return blocked('HPACoupled', `The HPA ${name} scales on the ${resource} requests, so they stay: ${obstacle}.`, {
    resources: [resource],
  });
}

export function verticalAutoscalerRefusal({ verticalAutoscalers }: Situation, step: Step): Notice | undefined {
  const rival = verticalAutoscalers.find(({ spec }) => {
    const policies = spec?.resourcePolicy?.containerPolicies ?? [];
    const policyFor = (name: string): (typeof policies)[number] | undefined =>
      policies.find(({ containerName }) => containerName === name);
    const policy = policyFor(step.container) ?? policyFor('*');
    const isOff = spec?.updatePolicy?.updateMode === 'Off' || policy?.mode === 'Off';
    return !isOff && (policy?.controlledResources?.includes(step.resource) ?? true);
  });
  if (!rival) return undefined;
  const message = `The VerticalPodAutoscaler ${rival.metadata.name} sets the ${step.resource} of ${step.container}. Set its updateMode to Off to let Allot do that.`;
  return blocked('VerticalPodAutoscaler', message);
}
