// What went wrong once, or was corrected by a person, is not simply done again.
import { formatTime, parseTime } from '../../time.ts';
import { conflictNotice } from '../conflict.ts';
import { declaredSize } from '../live.ts';
import { recommendedRequest } from '../modes.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import type { Situation } from '../situation.ts';
import {
  describeSize,
  findSlot,
  isNear,
  sameSize,
  sizesAfter,
  slotName,
  tightens,
  type Size,
  type Step,
} from '../../kubernetes/sizes.ts';
import type { Setback } from '../state.ts';

/** After any other cause, an increase that did not help may have been too small. */
const TOO_LARGE = ['PodsPending', 'RolloutStalled'];

export function setbackRefusal({ situation, state }: Pass, step: Step): Notice | undefined {
  const setback = findSlot(state.setbacks, step);
  if (!setback || setback.reason === 'GitOpsConflict') return undefined;
  const until = parseTime(setback.at) + situation.policy.rules.cooldown;
  return (setback.reason === 'RolledBack' ? afterRollback : afterEdit)(situation, step, setback, until);
}

function afterEdit(
  { now, recommendation }: Situation,
  step: Step,
  setback: Setback,
  until: number,
): Notice | undefined {
  const isSameAdvice = setback.size && isNear(setback.size.request, recommendedRequest(recommendation, step));
  const predatesEdit = parseTime(recommendation?.generatedAt ?? setback.at) <= parseTime(setback.at);
  if (now >= until && !isSameAdvice && !predatesEdit) return undefined;
  const message =
    `${setback.cause ?? 'Someone'} set the ${step.resource} of ${step.container}. ` +
    'That stands until the cooldown has passed and other values are recommended.';
  return blocked('ChangedByOthers', message);
}

function afterRollback({ now }: Situation, step: Step, { size, cause }: Setback, until: number): Notice | undefined {
  const what = `${slotName(step)} was rolled back`;
  if (now < until && tightens(step)) {
    return blocked('Cooldown', `${what}, and is not lowered before ${formatTime(until)}.`, { until });
  }
  if (!size || !goesAsFar(step, size, TOO_LARGE.includes(cause ?? ''))) return undefined;
  const message = `${what} from ${describeSize(size, step.resource)} (${cause ?? ''}), so that is not tried again.`;
  return blocked('PreviouslyRolledBack', message);
}

/** Whether the step reaches or passes the size that failed, seen from where it starts. */
function goesAsFar({ from, to }: Step, failed: Size, wasTooLarge: boolean): boolean {
  const reaches = (field: keyof Size, unset: number): boolean => {
    const [start = unset, end = unset, mark = unset] = [from[field], to[field], failed[field]];
    return (
      start !== mark && (isNear(failed[field], to[field]) || (mark < start ? end <= mark : wasTooLarge && end >= mark))
    );
  };
  return reaches('request', 0) || (failed.limit !== undefined && reaches('limit', Infinity));
}

/** Another rollout would only be reverted too, until the template has changed at its source. */
export function standingConflict({ situation, state }: Pass, steps: readonly Step[]): Notice | undefined {
  const stands = ({ reason, size, ...slot }: Setback): boolean =>
    reason === 'GitOpsConflict' && size !== undefined && sameSize(size, declaredSize(situation, slot) ?? {});
  const conflict = state.setbacks.find(stands);
  return conflict && conflictNotice(situation, conflict.cause, sizesAfter(steps));
}
