// Puts earlier values back. It replaces only values that the agent set, and waits for no pod to become ready.
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { isReady, resizeObstacle } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  amountIn,
  findSlot,
  sameSize,
  sizeAt,
  sized,
  type Size,
  type SizedSlot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import {
  desiredPods,
  isObserved,
  isRolledOut,
  updatesOnDelete,
} from '../../../../platform/domain/kubernetes/workloads.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import type { ResizePods } from './actions.ts';
import { disownTargets, liveTarget } from './autoscalers.ts';
import { diedDuringRaise, isDownForRaise, noteRaises } from './crash-loops.ts';
import { allowsDisruption, pausedRolloutRefusal } from './guardrails/disruption.ts';
import { newWatch } from './health.ts';
import { declaredSize, hasSize, isResizable, isResizing, resizedTo, writtenSize } from './live.ts';
import type { Notice, Pass } from './pass.ts';
import { evictNext, POD_WAIT_LIMIT, resizeGradually } from './pod-actions.ts';
import type { Target } from './situation.ts';
import type { Restore } from './state.ts';
import { isInTemplate, otherManager, writeTemplate } from './template.ts';

const MOST_WRITES = 3;
/** Seconds. After a first kill a container is back at once, and can be resized without losing its pod. */
const FIRST_RESTART = 15;

export function continueRestore(pass: Pass<Target>): void {
  const { situation, state } = pass;
  const { restore } = state;
  if (!restore) return;
  restoreTemplate(pass, restore);
  restoreTarget(pass, restore);
  if (pass.actions.length > 0) {
    if ((restore.writes ?? 0) < MOST_WRITES) return;
    concede(pass, restore);
  } else if (!restorePods(pass, restore)) {
    if (pass.actions.length === 0 && pass.reached(parseTime(restore.since) + 2 * POD_WAIT_LIMIT)) {
      pass.stop(failure('Some pods still do not have the earlier values. See what holds up their replacement.'));
    }
    return;
  }

  state.restore = undefined;
  pass.actions.push(...disownTargets(pass));
  // What is left of the change is not to blame for the exits that led here.
  const [{ watch }, rest] = [state, state.changes.at(-1)];
  if (watch && rest) state.watch = { ...newWatch(situation, rest, watch.unreadyBefore), until: watch.until };
}

/** The values have reached Git, from where they would come back for ever. */
function concede(pass: Pass<Target>, { slots }: Restore): void {
  pass.actions.length = 0;
  const manager = slots.map((slot) => otherManager(pass.situation, slot)).find(Boolean) ?? 'Another tool';
  pass.emit(failure(`${manager} keeps writing the values that were taken back. Revert them at their source.`));
}

function failure(error: string): Notice {
  return { type: 'failed', reason: 'RollbackError', message: error, details: { error } };
}

function restoreTemplate(pass: Pass<Target>, { slots }: Restore): void {
  const { situation, state } = pass;
  const due = slots.flatMap(({ template, replaces, ...slot }) => {
    const [written, declared] = [writtenSize(situation, slot), declaredSize(situation, slot)];
    if (!template || !written || !declared || sameSize(written, template)) return [];
    return replaces.some((size) => sameSize(size, declared)) ? sized(slot, template) : [];
  });
  if (due.length === 0) return;
  const owned = state.holds.filter((hold) => hold.inTemplate && (findSlot(due, hold) ?? isInTemplate(situation, hold)));
  pass.actions.push(writeTemplate(pass, owned, due));
}

function restoreTarget(pass: Pass<Target>, { target }: Restore): void {
  const live = target && liveTarget(pass.situation, target);
  if (!live || live.target === target.to || !target.replaces.includes(live.target)) return;
  pass.actions.push({ kind: 'setTarget', autoscaler: live.autoscaler, resource: target.resource, target: target.to });
}

/** Returns whether nothing is left to do. */
function restorePods(pass: Pass<Target>, restore: Restore): boolean {
  const { workload, object } = pass.situation;
  const isJob = traitsOf(workload.kind).runsToCompletion;
  // A running Job is left to finish with what its template gave it.
  const slots = restore.slots.filter(({ template }) => !(isJob && template));
  const due = pass.pods
    .map((pod) => ({ pod, sizes: sizesDue(pass.situation, pod, slots) }))
    .filter(({ sizes }) => sizes.length > 0);

  const rollsBack = slots.some(({ template }) => template) && !pausedRolloutRefusal(pass.situation);
  if (rollsBack && !isRolledOut(workload.kind, object)) {
    if (!isObserved(workload.kind, object)) return false;
    const pods = due.map(({ pod }) => pod);
    if (traitsOf(workload.kind).rollout.waitsForBrokenPods || updatesOnDelete(object))
      replace(pass, pods, updatesOnDelete(object));
    return pods.length === 0;
  }

  return resizeBack(pass, restore, due);
}

function resizeBack(pass: Pass<Target>, restore: Restore, due: ResizePods['pods']): boolean {
  const isJob = traitsOf(pass.situation.workload.kind).runsToCompletion;
  const down = isJob ? [] : due.filter(({ pod, sizes }) => isDownForRaise(pod, sizes));
  const up = due.filter((entry) => !down.includes(entry));
  const resizable = up.filter(({ pod, sizes }) => !restore.resizeRejected && canResize(pod, sizes));
  noteRaises(restore, resizeGradually(pass, { pods: resizable }));
  if (isJob) return resizable.length === 0;

  const mayComeBack = down.length > 0 && !pass.reached(parseTime(restore.since) + FIRST_RESTART);
  const unresizable = (mayComeBack ? up : due).filter((entry) => !resizable.includes(entry)).map(({ pod }) => pod);
  const lost = [...unresizable, ...pass.pods.filter((pod) => diedDuringRaise(restore, pod))];
  if (resizable.length === 0 && !mayComeBack) return replaceStuckPods(pass, restore, lost);
  replace(pass, lost, false);
  return false;
}

/** The room that the change freed may be gone. A new pod gets the earlier values on a node that has it. */
function replaceStuckPods(pass: Pass<Target>, { since, slots }: Restore, unresizable: Pod[]): boolean {
  const { situation, pods } = pass;
  const stuck = [...new Set([...unresizable, ...pods.filter((pod) => resizeObstacle(pod))])];
  if (stuck.length === 0 && !pods.some((pod) => isResizing(pod, slots))) return true;
  const isOverdue = pass.reached(parseTime(since) + POD_WAIT_LIMIT);
  const canSpareOne = desiredPods(situation.workload.kind, situation.object) > 1 || allowsDisruption(situation);
  replace(pass, stuck, canSpareOne && (isOverdue || unresizable.length > 0));
  if (!isOverdue || pass.actions.length > 0 || (stuck.length > 0 && canSpareOne)) return false;

  const names = pods
    .filter((pod) => stuck.includes(pod) || isResizing(pod, slots))
    .map(({ metadata }) => metadata.name);
  pass.emit(failure(`The earlier values have not taken effect in ${listSome(names)}. A new pod will have them.`));
  return true;
}

function replace(pass: Pass<Target>, pods: readonly Pod[], mayEvict: boolean): void {
  const broken = pods.filter((pod) => !isReady(pod));
  pass.actions.push(...broken.map((pod) => ({ kind: 'delete', pod }) as const));
  if (broken.length === 0 && mayEvict) evictNext(pass, pods);
}

function sizesDue(target: Target, pod: Pod, slots: Restore['slots']): SizedSlot[] {
  return slots.flatMap(({ size, replaces, ...slot }) => {
    const current = sizeAt(pod.spec, slot);
    const ours = current && replaces.find((replaced) => hasSize(current, replaced));
    if (!ours) return [];
    // A running pod cannot shed a limit that the change gave it, but all of its node is as good as none.
    const wholeNode = amountIn(target.nodeOf(pod)?.status?.allocatable, slot.resource);
    const goal: Size =
      ours.limit && !size.limit ? { request: size.request, limit: wholeNode } : resizedTo(current, size);
    return sameSize(current, goal) ? [] : sized(slot, goal);
  });
}

function canResize(pod: Pod, sizes: readonly SizedSlot[]): boolean {
  return sizes.every((slot) => isResizable(pod, slot) && (slot.size.limit ?? !sizeAt(pod.spec, slot)?.limit));
}
