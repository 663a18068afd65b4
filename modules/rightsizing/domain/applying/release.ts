// When a resource leaves auto-patch, the agent lets go of it. The values stay as they are.
import { findSlot, isNear, resourcesOf } from '../../../../platform/domain/kubernetes/sizes.ts';
import { isRolledOut, updatesOnDelete } from '../../../../platform/domain/kubernetes/workloads.ts';
import { letGo } from './edits.ts';
import { targetAction } from './keep-template.ts';
import { automatedResources, demandedAmount } from './modes.ts';
import type { Pass } from './pass.ts';
import { changeUnderWay, type Hold } from './state.ts';
import { isInTemplate } from './template.ts';

export function releaseUnwanted(pass: Pass): void {
  const { situation, state } = pass;
  if (isRollingByItself(pass)) return;
  const unwanted = state.holds.filter((hold) => !isWanted(pass, hold));
  const [first] = unwanted;
  if (!first) return;

  if (changeUnderWay(state)?.moves.some((move) => findSlot(unwanted, move))) abandon(pass, unwanted);
  letGo(pass, unwanted);
  if (state.holds.length === 0) state.phase = 'Released';
  const newMode = situation.policy.rules.modes[first.resource];
  const previousMode = first.approvedRequest === undefined ? 'auto-patch' : 'audit';
  const resources = resourcesOf(unwanted);
  const why = previousMode === newMode ? 'The approved values are no longer recommended' : `The mode is now ${newMode}`;
  pass.emit({
    type: 'released',
    reason: 'ModeChanged',
    message: `${why}. Allot no longer maintains the ${resources.join(' and ')}; the values stay as they are.`,
    resources,
    details: { previousMode, newMode },
  });
}

/** Such a rollout goes on whatever the mode, so the agent stays to see how it ends. It has nothing more to write. */
function isRollingByItself(pass: Pass): boolean {
  const { situation, state } = pass;
  const { workload, object } = situation;
  if (!state.progress?.templateWritten || updatesOnDelete(object) || isRolledOut(workload.kind, object)) return false;
  return !targetAction(pass) && state.holds.every((hold) => isInTemplate(situation, hold));
}

function isWanted(pass: Pass, hold: Hold): boolean {
  const { policy, recommendation } = pass.situation;
  if (automatedResources(pass).includes(hold.resource)) return true;
  if (policy.onlyAdvises) return false;
  if (policy.rules.modes[hold.resource] === 'off' || hold.approvedRequest === undefined) return false;
  return (
    isNear(hold.approvedRequest, demandedAmount(recommendation, hold) ?? hold.approvedRequest) ||
    pass.state.progress !== undefined
  );
}

/** No further pod gets the released values. What was begun stays on record, so that it can still be taken back. */
function abandon({ state }: Pass, unwanted: readonly Hold[]): void {
  const change = state.changes.pop();
  if (!change) return;
  const [dropped, kept] = [true, false].map((isDropped) => {
    const moves = change.moves.filter((move) => Boolean(findSlot(unwanted, move)) === isDropped);
    return {
      ...change,
      moves,
      target: moves.some(({ resource }) => resource === change.target?.resource) ? change.target : undefined,
    };
  });
  if (dropped) state.changes.push(dropped);
  if (kept?.moves.length) state.changes.push(kept);
  else state.progress = undefined;
}
