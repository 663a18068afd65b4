// Brings the template and the HPA target to the held values: for the first time, or after a revert.
import { FIELD_MANAGER } from '../kubernetes/names.ts';
import { DAY, parseTime } from '../time.ts';
import { liveTarget } from './autoscalers.ts';
import { conflictNotice } from './conflict.ts';
import { letGo, targetManager } from './edits.ts';
import { admissionRefusal } from './guardrails/admission.ts';
import { disruptionRefusal, pausedRolloutRefusal } from './guardrails/disruption.ts';
import { closedWindowOf } from './halts.ts';
import { declaredSize } from './live.ts';
import type { Notice, Pass } from './pass.ts';
import { resourcesOf, sized } from './sizes.ts';
import { addSetback, changeUnderWay, forgetMoves, type Hold } from './state.ts';
import { isInTemplate, otherManager, ownsExactly, writeTemplate } from './template.ts';

/** Each revert and its repair is two rollouts. After this many in a day, the other side has won. */
const MOST_REPAIRS = 3;

/** Returns whether both are already as they should be. */
export function keepTemplate(pass: Pass): boolean {
  const { situation, state } = pass;
  const owned = state.holds.filter(({ inTemplate }) => inTemplate);
  const differing = owned.filter((hold) => !isInTemplate(situation, hold));
  const held = state.heldTarget;
  const live = held && liveTarget(situation, held);
  const setTarget =
    held && live && live.target !== held.target
      ? ({ kind: 'setTarget', autoscaler: live.autoscaler, resource: held.resource, target: held.target } as const)
      : undefined;
  if (differing.length === 0 && !setTarget) {
    keepOwnership(pass, owned);
    return true;
  }

  const isRepair = changeUnderWay(state)?.method !== 'rollout' || state.progress?.templateWritten === true;
  state.reverts = state.reverts.filter((time) => parseTime(time) > situation.now - DAY);
  if (isRepair && state.reverts.length >= MOST_REPAIRS) {
    const lost = owned.filter((hold) => differing.includes(hold) || hold.resource === setTarget?.resource);
    const manager = differing.map((hold) => otherManager(situation, hold)).find(Boolean);
    giveUp(pass, lost, manager ?? (setTarget && targetManager(setTarget.autoscaler)));
    return false;
  }
  const refusal = isRepair && differing.length > 0 ? repairRefusal(pass, differing) : undefined;
  if (refusal) {
    pass.stop(refusal);
    return false;
  }
  if (differing.length > 0) pass.actions.push(writeTemplate(pass, owned));
  if (setTarget) pass.actions.push(setTarget);
  pass.repairsRevert = isRepair;
  return false;
}

function keepOwnership(pass: Pass, owned: readonly Hold[]): void {
  const { situation, state } = pass;
  if (!ownsExactly(situation, owned)) pass.actions.push(writeTemplate(pass, owned));
  for (const autoscaler of situation.autoscalers) {
    const { name, managedFields = [] } = autoscaler.metadata;
    if (name !== state.heldTarget?.name && managedFields.some(({ manager }) => manager === FIELD_MANAGER)) {
      pass.actions.push({ kind: 'disownTarget', autoscaler });
    }
  }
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
  const { heldTarget } = state;
  letGo(pass, holds);
  forgetMoves(state, holds);
  state.reverts = [];
  state.restore = {
    since: timestamp,
    slots: holds.map((hold) => ({
      ...sized(hold, hold.original),
      template: hold.original,
      replaces: [hold.size, declaredSize(situation, hold) ?? {}],
    })),
    target:
      heldTarget && !state.heldTarget
        ? {
            name: heldTarget.name,
            resource: heldTarget.resource,
            to: heldTarget.original,
            replaces: [heldTarget.target],
          }
        : undefined,
  };
  for (const hold of holds) {
    addSetback(state, { ...sized(hold, hold.original), reason: 'GitOpsConflict', at: timestamp, cause: manager });
  }
  const notice = conflictNotice(situation, manager, holds);
  pass.emit({ type: 'released', reason: notice.reason, resources: resourcesOf(holds), message: notice.message });
  pass.stop(notice);
}
