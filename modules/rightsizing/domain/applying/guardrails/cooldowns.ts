// What went wrong once, or was corrected by a person, is not simply done again.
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
} from '../../../../../platform/domain/kubernetes/sizes.ts';
import { formatTime, HOUR, parseTime } from '../../../../../platform/domain/time.ts';
import { conflictNotice } from '../conflict.ts';
import { declaredSize } from '../live.ts';
import { demandedAmount } from '../modes.ts';
import { blocked, type Notice, type Pass } from '../pass.ts';
import type { Situation } from '../situation.ts';
import type { Setback } from '../state.ts';
import { onlyIncrease, type Objection } from './guardrail.ts';
import { quotaFingerprint } from './quota.ts';

/** The causes for which a resize was taken back where no rollout could follow. */
const RESIZE_FAILURES = ['ResizeInfeasible', 'ResizeDeferredTimeout'];
/** After any other cause, an increase that did not help may have been too small. */
const TOO_LARGE = ['PodsPending', 'RolloutStalled', ...RESIZE_FAILURES];
/** Pods that have ended may have made room in a quota that is as it was. */
const QUOTA_RETRY = HOUR;

export function cooldownObjection({ situation, state }: Pass, step: Step): Objection | undefined {
  const setback = findSlot(state.setbacks, step);
  if (!setback || setback.reason === 'GitOpsConflict') return undefined;
  if (setback.quotas !== undefined) return afterQuotaStall(situation, setback);
  const until = parseTime(setback.at) + situation.policy.rules.cooldown;
  return (setback.reason === 'RolledBack' ? afterRollback : afterEdit)(situation, step, setback, until);
}

function afterQuotaStall({ now, quotas }: Situation, setback: Setback): Notice | undefined {
  const until = parseTime(setback.at) + QUOTA_RETRY;
  if (now >= until || setback.quotas !== quotaFingerprint(quotas)) return undefined;
  const message = `A ResourceQuota refused the pods. The next try is when it changes, or at ${formatTime(until)}.`;
  return blocked('ResourceQuota', message, { until });
}

function afterEdit(
  { now, recommendation }: Situation,
  step: Step,
  setback: Setback,
  until: number,
): Objection | undefined {
  const isSameAdvice = setback.size && isNear(setback.size.request, demandedAmount(recommendation, step));
  const predatesEdit = parseTime(recommendation?.generatedAt ?? setback.at) <= parseTime(setback.at);
  const message =
    `${setback.cause ?? 'Someone'} set the ${step.resource} of ${step.container}. ` +
    'That stands until other values are recommended, and is not lowered before the cooldown has passed.';
  const notice = blocked('ChangedByOthers', message);
  if (isSameAdvice || predatesEdit) return notice;
  return now < until ? onlyIncrease(step, notice) : undefined;
}

function afterRollback(
  situation: Situation,
  step: Step,
  { size, cause = '' }: Setback,
  until: number,
): Objection | undefined {
  const what = `${slotName(step)} was rolled back`;
  const needsRollout = RESIZE_FAILURES.includes(cause);
  const cooling =
    situation.now < until && tightens(step) && !needsRollout
      ? onlyIncrease(step, blocked('Cooldown', `${what}, and is not lowered before ${formatTime(until)}.`, { until }))
      : undefined;
  const rest = { ...step, to: cooling?.upTo ?? step.to };
  if (!size || !goesAsFar(rest, size, TOO_LARGE.includes(cause))) return cooling;
  const message = `${what} from ${describeSize(size, step.resource)} (${cause}), so that is not tried again.`;
  const notice = blocked('PreviouslyRolledBack', message, { needsRollout });
  // A request that failed is no reason to keep a limit from rising.
  const wasDecrease = tightens({ from: step.from, to: size }) && tightens(rest);
  return wasDecrease ? onlyIncrease(step, notice) : notice;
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
export function unresolvedConflict({ situation, state }: Pass, steps: readonly Step[]): Notice | undefined {
  const stands = ({ reason, size, ...slot }: Setback): boolean =>
    reason === 'GitOpsConflict' && size !== undefined && sameSize(size, declaredSize(situation, slot) ?? {});
  const conflict = state.setbacks.find(stands);
  return conflict && conflictNotice(situation, conflict.cause, sizesAfter(steps));
}
