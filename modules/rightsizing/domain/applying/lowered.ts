// The agent answers for a value that it has lowered for as long as a pod runs with it, however long ago that was.
import { groupBy } from '../../../../platform/domain/collections.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { sameSize, sizeAt, slotName, tightens, type Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { hasSize } from './live.ts';
import { MOST_CHANGES_KEPT, type Change, type Move } from './state.ts';

interface Entry {
  change: Change;
  move: Move;
}

export interface Lowered extends Slot {
  /** From the move that left the slot's largest size to the latest. */
  descent: Entry[];
  latest: Entry;
}

export function loweredSlots(changes: readonly Change[]): Lowered[] {
  const entries = changes.flatMap((change) => change.moves.map((move) => ({ change, move })));
  return [...groupBy(entries, ({ move }) => slotName(move)).values()].flatMap((own) => {
    const descent = descentOf(own);
    const latest = descent.at(-1);
    return latest ? [{ container: latest.move.container, resource: latest.move.resource, descent, latest }] : [];
  });
}

/** Empty if the slot has never had more, since someone else last set it. The way back never lowers a limit. */
function descentOf(entries: readonly Entry[]): Entry[] {
  let peak = entries.at(-1)?.move.to ?? {};
  let start = entries.length;
  for (const [index, { move }] of [...entries.entries()].reverse()) {
    const [limit, peakLimit] = [move.from.limit ?? Infinity, peak.limit ?? Infinity];
    if (limit >= peakLimit && tightens({ from: move.from, to: peak })) [peak, start] = [move.from, index];
    if (!move.earlierHold && !sameSize(move.from, entries[index - 1]?.move.to ?? {})) break;
  }
  return entries.slice(start);
}

export function runsLowered(pod: Pod, lowered: Lowered): boolean {
  const size = sizeAt(pod.spec, lowered);
  return size !== undefined && lowered.descent.some(({ move }) => hasSize(size, move.to));
}

/** Drops the oldest change, unless the way back of a lowered slot rests on it. */
export function withinHistory(changes: readonly Change[]): Change[] {
  if (changes.length <= MOST_CHANGES_KEPT) return [...changes];
  const needed = loweredSlots(changes).flatMap(({ descent, latest }) => [
    descent[0],
    descent.find(({ change }) => change.method === 'rollout'),
    latest,
  ]);
  const dropped = changes.slice(0, -1).find((change) => !needed.some((entry) => entry?.change === change));
  return changes.filter((change) => change !== dropped);
}
