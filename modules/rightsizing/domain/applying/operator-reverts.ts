// An operator that compares its pods with its own spec undoes a resize: in place, or by replacing the pod. Trying
// again would restart a database for ever, so the agent gives up.
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { resourcesOf, sameSize, sameSlot, sizeAt, sized } from '../../../../platform/domain/kubernetes/sizes.ts';
import { DAY, MINUTE, parseTime } from '../../../../platform/domain/time.ts';
import { hasSize, isResizable } from './live.ts';
import { blocked, type Notice, type Pass } from './pass.ts';
import type { Target } from './situation.ts';
import { addSetback, forgetMoves, type Hold } from './state.ts';

/** A pod that ends this soon after it got the values may have been replaced for them. */
const SOON = 10 * MINUTE;
/** In a day. One or two may be a drain or an upgrade. */
const MOST_REPLACEMENTS = 3;

export function noticeOperatorReverts(pass: Pass): void {
  const { situation, state, pods } = pass;
  if (descriptorOf(situation.workload.kind)) return;
  const holds = state.holds.filter(({ size, declared }) => !sameSize(size, declared));
  const noted = (holds.length > 0 && state.resizedPods) || [];
  const podOf = ({ uid }: { uid: string }): Pod | undefined => pods.find(({ metadata }) => metadata.uid === uid);

  const replaced = noted.filter((entry) => !podOf(entry) && situation.now < parseTime(entry.at) + SOON);
  state.reverts = [...state.reverts, ...replaced.map(() => pass.timestamp)].filter(
    (time) => parseTime(time) > situation.now - DAY,
  );
  state.resizedPods = noted.filter(podOf);
  const isPutBack = (pod: Pod): boolean =>
    holdsIn(pod, holds).some((hold) => {
      const size = sizeAt(pod.spec, hold) ?? {};
      return !hasSize(size, hold.size) && hasSize(size, hold.declared);
    });
  if (state.reverts.length >= MOST_REPLACEMENTS || noted.flatMap((entry) => podOf(entry) ?? []).some(isPutBack)) {
    giveUp(pass, holds);
    return;
  }
  const hasValues = (pod: Pod): boolean => {
    const own = holdsIn(pod, holds);
    return own.length > 0 && own.every((hold) => hasSize(sizeAt(pod.spec, hold) ?? {}, hold.size));
  };
  noteResized(pass, pods.filter(hasValues));
}

function holdsIn(pod: Pod, holds: readonly Hold[]): Hold[] {
  return holds.filter((hold) => isResizable(pod, hold));
}

/** Also straight after a resize, since an operator may undo that before the next pass has seen it. */
export function noteResized({ situation, state, timestamp }: Pass<Target>, pods: readonly Pod[]): void {
  if (descriptorOf(situation.workload.kind) || state.restore) return;
  const noted = state.resizedPods ?? [];
  const added = pods
    .map(({ metadata: { uid = '' } }) => ({ uid, at: timestamp }))
    .filter(({ uid }) => !noted.some((entry) => entry.uid === uid));
  state.resizedPods = unlessEmpty([...noted, ...added]);
}

function giveUp(pass: Pass, holds: readonly Hold[]): void {
  const { situation, state, timestamp } = pass;
  const earlier = state.changes.flatMap(({ moves }) => moves);
  state.restore = {
    since: timestamp,
    slots: holds.map((hold) => ({
      ...sized(hold, hold.declared),
      replaces: [hold.size, ...earlier.filter((move) => sameSlot(move, hold)).map(({ to }) => to)],
    })),
  };
  forgetMoves(state, state.holds);
  Object.assign(state, { holds: [], reverts: [], resizedPods: undefined });
  for (const hold of holds)
    addSetback(state, { ...sized(hold, hold.declared), reason: 'GitOpsConflict', at: timestamp });
  const notice = revertedNotice(situation);
  pass.emit({ type: 'released', reason: notice.reason, resources: resourcesOf(holds), message: notice.message });
  pass.stop(notice);
}

/** Why nothing is started for an owner without a descriptor. */
export function operatorRefusal({ situation, state }: Pass): Notice | undefined {
  const hasLost = state.setbacks.some(({ reason, size }) => reason === 'GitOpsConflict' && size !== undefined);
  return hasLost && !descriptorOf(situation.workload.kind) ? revertedNotice(situation) : undefined;
}

function revertedNotice({ workload: { kind, name } }: Target): Notice {
  return blocked(
    'OperatorReverted',
    `The operator of the ${kind} ${name} undoes what is changed in its pods, so Allot has stopped. ` +
      `Set the recommended values in the ${kind} itself.`,
  );
}
