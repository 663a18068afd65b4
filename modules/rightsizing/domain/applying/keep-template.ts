// Brings the template and the HPA target to the held values: for the first time, or after a revert.
import { resourcesOf, sameSize, sized } from '../../../../platform/domain/kubernetes/sizes.ts';
import { DAY, parseTime } from '../../../../platform/domain/time.ts';
import type { SetTarget } from './actions.ts';
import { disownTargets, liveTarget } from './autoscalers.ts';
import { conflictNotice, targetApplier, templateApplier } from './conflict.ts';
import { letGoWithTarget, targetManager } from './edits.ts';
import { admissionRefusal } from './guardrails/admission.ts';
import { disruptionRefusal, pausedRolloutRefusal } from './guardrails/disruption.ts';
import { closedWindowOf } from './halts.ts';
import { declaredSize, writtenSize } from './live.ts';
import type { Notice, Pass } from './pass.ts';
import { addSetback, changeUnderWay, forgetMoves, type Hold } from './state.ts';
import { isInTemplate, otherManager, ownable, ownsExactly, writeTemplate } from './template.ts';

/** Each revert and its repair is two rollouts. After this many in a day, the other side has won. */
const MOST_REPAIRS = 3;

/** Returns whether both are already as they should be. */
export function keepTemplate(pass: Pass): boolean {
  const { situation, state } = pass;
  const owned = state.holds.filter(({ inTemplate }) => inTemplate);
  const differing = owned.filter((hold) => !isInTemplate(situation, hold));
  const setTarget = targetAction(pass);
  if (differing.length === 0 && !setTarget) {
    // The marks on a template that is lent are the borrower's.
    if (!situation.object.templateKeeper) keepOwnership(pass, owned);
    return true;
  }

  const applier = templateApplier(situation) ?? (setTarget && targetApplier(setTarget.autoscaler));
  if (applier) {
    giveUp(pass, lostHolds(pass, differing, setTarget), applier);
    return false;
  }
  const isRepair = changeUnderWay(state)?.method !== 'rollout' || state.progress?.templateWritten === true;
  if (isRepair && !mayRepair(pass, differing, setTarget)) return false;
  if (differing.length > 0) pass.actions.push(writeTemplate(pass, owned));
  if (setTarget) pass.actions.push(setTarget);
  pass.repairsRevert = isRepair;
  return false;
}

export function targetAction({ situation, state: { heldTarget } }: Pass): SetTarget | undefined {
  const live = heldTarget && liveTarget(situation, heldTarget);
  if (!live || live.target === heldTarget.target) return undefined;
  return { kind: 'setTarget', autoscaler: live.autoscaler, resource: heldTarget.resource, target: heldTarget.target };
}

function mayRepair(pass: Pass, reverted: readonly Hold[], setTarget: SetTarget | undefined): boolean {
  const { situation, state } = pass;
  state.reverts = state.reverts.filter((time) => parseTime(time) > situation.now - DAY);
  if (state.reverts.length >= MOST_REPAIRS) {
    const manager = reverted.map((hold) => otherManager(situation, hold)).find(Boolean);
    giveUp(pass, lostHolds(pass, reverted, setTarget), manager ?? (setTarget && targetManager(setTarget.autoscaler)));
    return false;
  }
  const refusal = reverted.length > 0 ? repairRefusal(pass, reverted) : undefined;
  if (refusal) pass.stop(refusal);
  return !refusal;
}

function lostHolds({ state }: Pass, reverted: readonly Hold[], setTarget: SetTarget | undefined): Hold[] {
  return state.holds.filter((hold) => reverted.includes(hold) || hold.resource === setTarget?.resource);
}

function keepOwnership(pass: Pass, owned: readonly Hold[]): void {
  if (!ownsExactly(pass.situation, ownable(pass.situation, owned))) pass.actions.push(writeTemplate(pass, owned));
  pass.actions.push(...disownTargets(pass));
}

function repairRefusal(pass: Pass, holds: readonly Hold[]): Notice | undefined {
  const { situation } = pass;
  const steps = holds.map((hold) => ({ ...hold, from: declaredSize(situation, hold) ?? {}, to: hold.size }));
  return (
    disruptionRefusal(situation, 'rollout', holds) ??
    pausedRolloutRefusal(situation) ??
    closedWindowOf(situation) ??
    admissionRefusal(pass, steps, 'rollout')
  );
}

/** Requests and the HPA target only make sense together, so whichever was not reverted goes back too. */
function giveUp(pass: Pass, holds: readonly Hold[], manager: string | undefined): void {
  const { situation, state, timestamp } = pass;
  const target = letGoWithTarget(pass, holds);
  forgetMoves(state, holds);
  state.reverts = [];
  state.restore = {
    since: timestamp,
    slots: holds.map((hold) => {
      const declared = declaredSize(situation, hold) ?? {};
      const template = sameSize(declared, hold.original) ? writtenSize(situation, hold) : hold.original;
      return { ...sized(hold, hold.original), template, replaces: [hold.size, declared] };
    }),
    target,
  };
  for (const hold of holds) {
    addSetback(state, { ...sized(hold, hold.original), reason: 'GitOpsConflict', at: timestamp, cause: manager });
  }
  const notice = conflictNotice(situation, manager, holds);
  pass.emit({ type: 'released', reason: notice.reason, resources: resourcesOf(holds), message: notice.message });
  pass.stop(notice);
}
