// What went wrong once, or was corrected by a person, is not simply done again.
import { formatTime, parseTime } from '../../time.ts';
import { declaredSize } from '../live.ts';
import { recommendedRequest } from '../modes.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import { describeSize, findSlot, isNear, sameSize, sized, slotName, tightens, type Size } from '../sizes.ts';
import type { Setback, Step } from '../state.ts';
import { conflictNotice } from '../conflict.ts';

export function setbackRefusal({ situation, state }: Pass, step: Step): Notice | undefined {
  const setback = findSlot(state.setbacks, step);
  if (!setback) return undefined;
  const { now, policy, recommendation } = situation;
  const until = parseTime(setback.at) + policy.rules.cooldown;

  if (setback.reason === 'ChangedByOthers') {
    const isSameAdvice = setback.size && isNear(setback.size.request, recommendedRequest(recommendation, step));
    const predatesEdit = parseTime(recommendation?.generatedAt ?? setback.at) <= parseTime(setback.at);
    if (now >= until && !isSameAdvice && !predatesEdit) return undefined;
    const message = `${setback.cause ?? 'Someone'} set the ${step.resource} of ${step.container}. That stands until the cooldown has passed and other values are recommended.`;
    return blocked('ChangedByOthers', message, { until });
  }
  if (setback.reason !== 'RolledBack') return undefined;
  if (now < until && tightens(step)) {
    return blocked('Cooldown', `${slotName(step)} was rolled back, and is not lowered before ${formatTime(until)}.`, {
      until,
    });
  }
  if (!setback.size || !goesAsFar(step, setback.size)) return undefined;
  const failed = describeSize(setback.size, step.resource);
  return blocked(
    'PreviouslyRolledBack',
    `${slotName(step)} was rolled back from ${failed} (${setback.cause ?? ''}), so that is not tried again.`,
  );
}

/** Whether the step reaches or passes the size that failed, seen from where it starts. */
function goesAsFar({ from, to }: Step, failed: Size): boolean {
  const reaches = (field: keyof Size, unset: number): boolean => {
    const [start = unset, end = unset, mark = unset] = [from[field], to[field], failed[field]];
    return start !== mark && (isNear(failed[field], to[field]) || (mark < start ? end <= mark : end >= mark));
  };
  return reaches('request', 0) || (failed.limit !== undefined && reaches('limit', Infinity));
}

/** Another rollout would only be reverted too, until the template has changed at its source. */
export function standingConflict({ situation, state }: Pass, steps: readonly Step[]): Notice | undefined {
  const stands = ({ reason, size, ...slot }: Setback): boolean =>
    reason === 'GitOpsConflict' && size !== undefined && sameSize(size, declaredSize(situation, slot) ?? {});
  const conflict = state.setbacks.find(stands);
  return (
    conflict &&
    conflictNotice(
      situation,
      conflict.cause,
      steps.map((step) => sized(step, step.to)),
    )
  );
}
