import { parseTime } from '../../../../platform/domain/time.ts';
import { noticeEdits } from './edits.ts';
import { Pass } from './pass.ts';
import { reportRollback, takeBack, type Reversal } from './rollback.ts';
import type { Target } from './situation.ts';
import { changeUnderWay, type Change, type State } from './state.ts';

/** Without a time, the latest change. If that has been taken back already, the one before it is not what is meant. */
export function changesToUndo(state: State, since: number | undefined): Change[] {
  if (since !== undefined) return state.changes.filter(({ startedAt }) => parseTime(startedAt) >= since);
  return state.changes.filter(({ startedAt }) => startedAt === state.changedAt);
}

/** Stops further changes and records the way back. `continueRestore` then goes it. */
export function undo(target: Target, before: State, since?: number): { pass: Pass<Target>; reversal: Reversal } {
  const pass = new Pass(target, before);
  const { state } = pass;
  const wanted = new Set(changesToUndo(state, since));
  // While a rollback is under way, the template is not expected to show the held values yet.
  if (!state.restore) noticeEdits(pass);
  const changes = state.changes.filter((change) => wanted.has(change));
  const unfinished = changes.filter((change) => change === changeUnderWay(state));
  const finished = changes.filter((change) => !unfinished.includes(change));
  state.undoneAt ??= pass.timestamp;

  const reversal: Reversal = { steps: [] };
  for (const group of [unfinished, finished]) {
    const change = group.at(-1);
    if (!change) continue;
    const completed = group === finished && state.holds.length > 0;
    const taken = takeBack(pass, group, () => true);
    reportRollback(
      pass,
      { change, reversal: taken, completed },
      { reason: 'Undone', message: 'Undone with `allot undo`.' },
    );
    reversal.steps.push(...taken.steps);
    reversal.target = taken.target ?? reversal.target;
  }
  return { pass, reversal };
}

export function resumed(state: State): State {
  return state.reason === 'Undone'
    ? { ...state, undoneAt: undefined, phase: 'Pending', reason: undefined, message: undefined }
    : { ...state, undoneAt: undefined };
}
