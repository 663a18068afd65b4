// Everything that the agent remembers about a workload is in the status of its RightsizingRecommendation.
import type { RightsizingRecommendationStatus } from '../../../../generated/crds.ts';
import type { Event } from '../../../../generated/models.ts';
import { findSlot, withoutSlots, type Slot } from '../../../../platform/domain/kubernetes/sizes.ts';

type Status = RightsizingRecommendationStatus;
type Lists = 'holds' | 'changes' | 'setbacks' | 'reverts';

/** The status, with an empty list where it has none. */
export type State = Omit<Status, Lists | 'outbox'> & Required<Pick<Status, Lists>> & { outbox: Event[] };

export type Hold = State['holds'][number];
export type Change = State['changes'][number];
export type Move = Change['moves'][number];
export type Method = Change['method'];
export type TargetMove = NonNullable<Change['target']>;
export type Setback = State['setbacks'][number];
export type Progress = NonNullable<State['progress']>;
export type QuotaClaim = NonNullable<Progress['quotaClaims']>[number];
export type Watch = NonNullable<State['watch']>;
export type Restore = NonNullable<State['restore']>;

export const MOST_CHANGES_KEPT = 30;

export function stateOf(status: Status = {}): State {
  const { holds = [], changes = [], setbacks = [], reverts = [], outbox = [] } = status;
  return { ...status, holds, changes, setbacks, reverts, outbox: outbox as Event[] };
}

export function statusOf(state: State): Status {
  return Object.fromEntries(Object.entries(state).filter(([, value]) => !Array.isArray(value) || value.length > 0));
}

/** Its own, and those of its node groups. */
export function allStatesOf(state: State): State[] {
  return [state, ...(state.nodeGroups ?? []).map(({ status }) => stateOf(status))];
}

export function quotaClaimsOf(state: State): QuotaClaim[] {
  return allStatesOf(state).flatMap(({ progress }) => progress?.quotaClaims ?? []);
}

export function changeUnderWay(state: State): Change | undefined {
  return state.progress && state.changes.at(-1);
}

export function addSetback(state: State, setback: Setback): void {
  state.setbacks = [...withoutSlots(state.setbacks, [setback]), setback];
}

/** Removes the slots from these changes, so that no rollback or undo touches them. */
export function forgetMoves(state: State, slots: readonly Slot[], changes: readonly Change[] = state.changes): void {
  for (const change of changes) change.moves = change.moves.filter((move) => !findSlot(slots, move));
  if (state.changes.at(-1)?.moves.length === 0) {
    state.progress = undefined;
    state.watch = undefined;
  }
  state.changes = state.changes.filter(({ moves }) => moves.length > 0);
}
