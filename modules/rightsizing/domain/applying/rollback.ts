// Records that changes are to be taken back. `restore.ts` carries that out.
import { groupBy } from '../../../../platform/domain/collections.ts';
import {
  findSlot,
  resourcesOf,
  sameSlot,
  sized,
  slotName,
  withoutSlots,
  type Slot,
  type Step,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { containerChanges, describeSteps, targetDetails } from './events.ts';
import type { HealthProblem } from './health.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';
import {
  addSetback,
  changeUnderWay,
  forgetMoves,
  type Change,
  type Restore,
  type State,
  type TargetMove,
} from './state.ts';

/** The way back: `from` is what the agent had set. */
export interface Reversal {
  steps: Step[];
  target?: TargetMove;
}

/** `changes` are the latest ones, oldest first. */
export function takeBack(pass: Pass<Target>, changes: readonly Change[], includes: (slot: Slot) => boolean): Reversal {
  const { state } = pass;
  const restore = (state.restore = { slots: [], ...state.restore, since: pass.timestamp, writes: undefined });
  const moves = changes.flatMap(({ method, moves }) => moves.filter(includes).map((move) => ({ ...move, method })));
  const steps = [...groupBy(moves, slotName).values()].flatMap((own) => {
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return [];
    const pending = findSlot(restore.slots, first);
    restore.slots = [
      ...withoutSlots(restore.slots, [first]),
      {
        ...sized(first, first.from),
        template: own.find(({ method }) => method === 'rollout')?.templateBefore ?? pending?.template,
        replaces: [...own.map(({ to }) => to), ...(pending?.replaces ?? [])],
      },
    ];
    const earlierHold = findSlot(state.holds, first) && first.earlierHold;
    state.holds = [...withoutSlots(state.holds, [first]), ...(earlierHold ? [earlierHold] : [])];
    return { container: first.container, resource: first.resource, from: last.to, to: first.from };
  });
  const coupled = changes.filter(({ target }) => steps.some(({ resource }) => resource === target?.resource));
  const target = takeTargetBack(state, restore, coupled);
  forgetMoves(state, steps, changes);
  state.resizedPods = undefined;
  return { steps, target };
}

function takeTargetBack(state: State, restore: Restore, changes: readonly Change[]): TargetMove | undefined {
  const moves = changes.flatMap(({ target }) => target ?? []);
  const [first, last] = [moves[0], moves.at(-1)];
  if (!first || !last) return undefined;
  const { name, resource, from: to } = first;
  restore.target = {
    name,
    resource,
    to,
    replaces: [...moves.map((move) => move.to), ...(restore.target?.replaces ?? [])],
  };
  state.heldTarget =
    state.heldTarget && state.heldTarget.original !== to ? { ...state.heldTarget, target: to } : undefined;
  for (const change of changes) change.target = undefined;
  return { name, resource, from: last.to, to };
}

/** A change that is still under way goes back whole. A starved slot goes back over all the steps that lowered it. */
export function rollBack(pass: Pass<Target>, harm: HealthProblem): void {
  const { state } = pass;
  const { starved, reason: cause, quotas } = harm;
  const unfinished = changeUnderWay(state);
  const first = starved ? state.changes.findIndex((change) => change === starved.descent[0]?.change) : -1;
  const finished = state.changes.slice(first).filter((change) => change !== unfinished);
  // A target stands for all the requests that moved with it.
  const isCoupled = finished.some(({ target }) => target && target.resource === starved?.resource);
  const goesBack = (slot: Slot): boolean =>
    !starved || sameSlot(slot, starved) || (isCoupled && slot.resource === starved.resource);

  const groups = [
    { changes: unfinished ? [unfinished] : [], includes: () => true, completed: false },
    { changes: finished, includes: goesBack, completed: true },
  ];
  for (const { changes, includes, completed } of groups) {
    const change = changes.findLast(({ moves }) => moves.some(includes));
    if (!change) continue;
    const reversal = takeBack(pass, changes, includes);
    for (const step of reversal.steps) {
      const { container, resource } = step;
      const size = starved ? (sameSlot(step, starved) ? starved.latest.move.to : undefined) : step.from;
      addSetback(state, { container, resource, reason: 'RolledBack', at: pass.timestamp, size, cause, quotas });
    }
    reportRollback(pass, { change, reversal, completed }, harm);
  }
}

/** `completed` is false where no `applied` event stands for these values, so that savings are not taken back twice. */
export function reportRollback(
  pass: Pass<Target>,
  { change, reversal, completed }: { change: Change; reversal: Reversal; completed: boolean },
  { reason, message: cause, details }: HealthProblem,
): void {
  const message = `${cause} Going back: ${describeSteps(reversal.steps)}.`;
  Object.assign(pass.state, {
    phase: 'RolledBack',
    reason,
    message,
    rolledBackAt: pass.timestamp,
  } satisfies Partial<State>);
  pass.emit({
    type: 'rolled_back',
    reason,
    message,
    recommendationID: change.recommendationID,
    strategy: change.strategy,
    resources: resourcesOf(reversal.steps),
    containers: containerChanges(reversal.steps),
    details: { ...details, ...targetDetails(reversal.target), ...(!completed && { completed: 'false' }) },
  });
}
