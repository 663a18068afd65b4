// From a recommendation to the steps that can be taken, and the way to take them.
import type { ResourceName } from '../../../generated/models.ts';
import { templateOf } from '../../kubernetes/workloads.ts';
import { isResizable } from '../live.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import { findSlot, sameSize, slotName, type Step } from '../../kubernetes/sizes.ts';
import type { Method, TargetMove } from '../state.ts';
import { keepAdmitted } from './admission.ts';
import { nodeRefusal } from './disruption.ts';
import { fitLimitRanges } from './limit-range.ts';
import { runtimeRefusal } from './runtimes.ts';
import { autoscalerOn, coordinatedTarget, verticalAutoscalerRefusal } from './scaling.ts';
import { setbackRefusal } from './setbacks.ts';
import { draftSteps, refuseSteps, type Draft } from './steps.ts';

export interface Plan extends Draft {
  method: Method;
  target?: TargetMove;
}

export function planChange(pass: Pass, resources: readonly ResourceName[]): Plan {
  const { situation, state } = pass;
  const draft = draftSteps(situation, state.holds, resources);
  refuseSteps(draft, (step) => verticalAutoscalerRefusal(situation, step) ?? setbackRefusal(pass, step));
  fitLimitRanges(situation, draft);

  // Old and new pods differ while the target moves, which only a rollout keeps short and reversible.
  const coupled = draft.steps.find((step) => autoscalerOn(situation, step.resource))?.resource;
  const rollsOut = coupled ?? state.fallbackReason ?? situation.policy.rules.strategy !== 'in-place';
  const method = rollsOut ? 'rollout' : 'resize';
  refuseSteps(draft, (step) => runtimeRefusal(situation, step, method));
  if (method === 'resize') refuseSteps(draft, (step) => resizeRefusal(pass, step));
  keepAdmitted(pass, draft, method);
  if (!coupled) return { ...draft, method };

  const isStillMoving = draft.steps.some(({ resource }) => resource === coupled);
  const target = isStillMoving ? coordinatedTarget(pass, draft.steps, coupled) : undefined;
  if (target && !('reason' in target)) return { ...draft, method, target };
  const rest = planChange(
    pass,
    resources.filter((resource) => resource !== coupled),
  );
  const own = draft.refusals.filter((refusal) => refusal.resources?.includes(coupled));
  return { ...rest, refusals: [...own, ...(target ? [target] : []), ...rest.refusals] };
}

function resizeRefusal({ situation, pods }: Pass, step: Step): Notice | undefined {
  if (!isResizable(templateOf(situation.object), step)) {
    return blocked(
      'RolloutRequired',
      `${step.container} is an init container, which cannot be resized in place. Use the rollout strategy.`,
    );
  }
  if (step.to.limit === undefined && step.to.request === step.from.request) {
    return blocked(
      'RolloutRequired',
      `The limit of ${slotName(step)} cannot be removed in place. Use the rollout strategy.`,
    );
  }
  return nodeRefusal(situation, pods, step);
}

/** A rollout replaces the pods, so it also writes what so far only they have. */
export function withResizedHolds({ state }: Pass, steps: readonly Step[], resources: readonly ResourceName[]): Step[] {
  const resized = state.holds.filter(
    (hold) => resources.includes(hold.resource) && !sameSize(hold.size, hold.declared) && !findSlot(steps, hold),
  );
  return [...steps, ...resized.map(({ container, resource, size }) => ({ container, resource, from: size, to: size }))];
}
