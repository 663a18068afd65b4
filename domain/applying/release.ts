// When a resource leaves auto-patch, the agent lets go of it. The values stay as they are.
import { letGo } from './edits.ts';
import { automatedResources, recommendedRequest } from './modes.ts';
import type { Pass } from './pass.ts';
import { findSlot, isNear, resourcesOf } from './sizes.ts';
import { changeUnderWay, type Hold } from './state.ts';

export function releaseUnwanted(pass: Pass): void {
  const { situation, state } = pass;
  // A rollout goes on without the agent, so it stays to see how that ends.
  if (state.progress?.templateWritten) return;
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

function isWanted(pass: Pass, hold: Hold): boolean {
  const { policy, recommendation } = pass.situation;
  if (automatedResources(pass).includes(hold.resource)) return true;
  if (policy.rules.modes[hold.resource] === 'off' || hold.approvedRequest === undefined) return false;
  return (
    isNear(hold.approvedRequest, recommendedRequest(recommendation, hold) ?? hold.approvedRequest) ||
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
