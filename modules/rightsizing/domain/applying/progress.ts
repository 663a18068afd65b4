// Carries a recorded change through, until the pods run with the new values or it is clear that they will not.
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { isReady, isRunning, resizeObstacle } from '../../../../platform/domain/kubernetes/pods.ts';
import { resourcesOf, sameSize, sameSlot, sizeAt, sizesAfter } from '../../../../platform/domain/kubernetes/sizes.ts';
import {
  desiredPods,
  isObserved,
  isRolledOut,
  updatesOnDelete,
} from '../../../../platform/domain/kubernetes/workloads.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { formatDuration, parseTime } from '../../../../platform/domain/time.ts';
import { isInCanary } from './canary.ts';
import { containerChanges, describeSteps, targetDetails } from './events.ts';
import { admissionRefusal } from './guardrails/admission.ts';
import { quotaFingerprint } from './guardrails/quota.ts';
import { closedWindowOf } from './halts.ts';
import type { HealthProblem } from './health.ts';
import { keepTemplate } from './keep-template.ts';
import { hasSize, isResizing, isSettled, resizedTo, resizesFor } from './live.ts';
import type { Notice, Pass } from './pass.ts';
import { evictNext, resizeGradually } from './pod-actions.ts';
import { advanceResize, givesWay, type Advance } from './resize.ts';
import { rollBack, takeBack } from './rollback.ts';
import { changeUnderWay, type Change, type Progress } from './state.ts';
import { isInTemplate } from './template.ts';

export function advanceChange(pass: Pass, halt: Notice | undefined): void {
  const { state, pods } = pass;
  const [change, progress] = [changeUnderWay(state), state.progress];
  if (!change || !progress) return;
  const changed = pods.filter((pod) => hasNewValues(pod, change));
  const advance: Advance = { change, progress, changed, unchanged: pods.filter((pod) => !hasNewValues(pod, change)) };

  if (change.method === 'resize' && givesWay(pass, advance)) return;
  const wait = halt ?? closedWindowOf(pass.situation);
  if (wait && isUntouched(pass, advance)) {
    withdraw(pass, change);
    pass.stop(wait, change.recommendationID);
    return;
  }
  if (change.method === 'rollout' && !halt) advanceRollout(pass, advance);
  if (!state.progress) return;
  if (pass.actions.length === 0 && isDone(pass, advance)) finish(pass, change);
  else carryOn(pass, advance, halt);
}

function advanceRollout(pass: Pass, advance: Advance): void {
  if (!keepTemplate(pass)) return;
  advance.progress.templateWritten = true;
  if (!isDone(pass, advance)) replaceStragglers(pass, advance);
}

function carryOn(pass: Pass, advance: Advance, halt: Notice | undefined): void {
  const { change } = advance;
  if (halt) pass.stop(halt, change.recommendationID);
  const waitsByChoice = change.method === 'resize' && !halt ? advanceResize(pass, advance) : pass.notice !== undefined;
  // Its steps may take days, and it has a deadline of its own.
  if (isInCanary(pass.situation)) {
    advance.progress.advancedAt = undefined;
    return;
  }
  if (pass.state.progress && hasStalled(pass, advance, waitsByChoice) && !pass.situation.agent.readOnly) {
    pass.actions.length = 0;
    rollBack(pass, stallOf(pass, advance));
  }
}

function hasNewValues(pod: Pod, { moves, method }: Change): boolean {
  const matches = method === 'resize' ? hasSize : sameSize;
  return moves.every((move) => matches(sizeAt(pod.spec, move) ?? move.to, move.to));
}

function isUntouched({ situation, state }: Pass, { change, progress, changed }: Advance): boolean {
  if (changed.length > 0 || progress.templateWritten) return false;
  const written = state.holds.filter(
    (hold) => change.moves.some((move) => sameSlot(move, hold)) && isInTemplate(situation, hold),
  );
  return change.method === 'resize' || written.length === 0;
}

/** It is decided afresh when the way is clear, and its approval is still good for that. */
function withdraw(pass: Pass, change: Change): void {
  takeBack(pass, [change], () => true);
  pass.state.restore = undefined;
  pass.state.changedAt = pass.state.changes.at(-1)?.startedAt;
  if (change.approvedBy) pass.state.approvalID = undefined;
}

function isDone({ situation, state }: Pass, { change, progress, changed, unchanged }: Advance): boolean {
  const { workload, object } = situation;
  if (change.method === 'rollout') {
    const isWritten = progress.templateWritten && state.holds.every((hold) => isInTemplate(situation, hold));
    if (!isWritten || !isObserved(workload.kind, object)) return false;
    // Only the Jobs to come get the new template.
    if (traitsOf(workload.kind).runsToCompletion) return true;
  }
  const desired = desiredPods(workload.kind, object);
  const lagging = changed.filter((pod) => isResizing(pod, change.moves));
  // A pod that was down before, as on a dead node, is not held against the change.
  if (unchanged.length > 0 || lagging.some(isReady) || lagging.length > progress.unreadyBefore) return false;
  const runs = changed.some((pod) => isRunning(pod) && !lagging.includes(pod));
  return desired === 0 || (runs && changed.filter(isReady).length >= desired - progress.unreadyBefore);
}

/** Pods that no controller is going to replace. */
function replaceStragglers(pass: Pass, { change, changed, unchanged }: Advance): void {
  const { workload, object } = pass.situation;
  if (updatesOnDelete(object)) {
    const old = [...unchanged, ...changed.filter((pod) => resizeObstacle(pod))];
    if (isObserved(workload.kind, object)) evictNext(pass, old);
  } else if (isRolledOut(workload.kind, object) && !traitsOf(workload.kind).runsToCompletion) {
    // The template already had these values, and only the pods had been resized away from them.
    const sizes = sizesAfter(change.moves);
    const wasResized = change.moves.every(({ earlierHold, to }) => earlierHold && sameSize(earlierHold.declared, to));
    if (wasResized) resizeGradually(pass, { pods: unchanged.map((pod) => ({ pod, sizes: resizesFor(pod, sizes) })) });
  }
}

/** The clock stops while the agent waits of its own accord, unless pods with the new values are unwell meanwhile. */
function hasStalled(pass: Pass, { change, progress, changed }: Advance, waitsByChoice: boolean): boolean {
  const { agent, object } = pass.situation;
  const running = changed.filter((pod) => isSettled(pod, change.moves)).length;
  if (waitsByChoice && changed.filter((pod) => !isReady(pod)).length <= progress.unreadyBefore) {
    progress.advancedAt = undefined;
    return false;
  }
  if (running > progress.running)
    Object.assign(progress, { running, advancedAt: undefined } satisfies Partial<Progress>);
  progress.advancedAt ??= pass.timestamp;
  return pass.reached(parseTime(progress.advancedAt) + agent.readyTimeout + (object.spec.minReadySeconds ?? 0));
}

function stallOf(pass: Pass, { change, changed }: Advance): HealthProblem {
  const { situation } = pass;
  const after = `after ${formatDuration(situation.agent.readyTimeout)}`;
  const symptoms: [string, string, (pod: Pod) => boolean][] = [
    ['PodsPending', 'Still Pending', (pod) => (pod.status?.phase ?? 'Pending') === 'Pending'],
    ['PodsUnready', 'Still not ready', (pod) => !isReady(pod)],
    ['ResizeStalled', 'Still not resized by the node', (pod) => isResizing(pod, change.moves)],
  ];
  for (const [reason, text, shows] of symptoms) {
    const names = changed.filter(shows).map(({ metadata }) => metadata.name);
    if (names.length > 0) return { reason, message: `${text} ${after}: ${listSome(names)}.` };
  }
  const refusal = situation.object.status?.conditions?.find(
    ({ type, status }) => type === 'ReplicaFailure' && status === 'True',
  );
  const lacksQuota =
    refusal?.message?.includes('quota') ??
    admissionRefusal(pass, change.moves, change.method)?.reason === 'ResourceQuota';
  return {
    quotas: lacksQuota ? quotaFingerprint(situation.quotas) : undefined,
    reason: 'RolloutStalled',
    message: `No further pod has the new values ${after}. ${refusal?.message ?? ''}`.trim(),
  };
}

function finish(pass: Pass, change: Change): void {
  const { state, pods } = pass;
  const { recommendationID, approvedBy, method } = change;
  state.progress = undefined;
  state.appliedAt = pass.timestamp;
  state.appliedRecommendationID = recommendationID;
  // Running pods keep a limit that a resize was to remove.
  const steps = change.moves.map((move) => ({
    ...move,
    to: method === 'resize' ? resizedTo(move.from, move.to) : move.to,
  }));
  const who = pods.some((pod) => hasNewValues(pod, change)) ? 'Changed' : 'Changed for the pods to come';
  pass.emit({
    type: 'applied',
    reason: approvedBy ? 'ApprovedOnce' : 'RecommendationApplied',
    message: `${who}: ${describeSteps(steps)}${approvedBy ? `, as ${approvedBy} approved` : ''}.`,
    recommendationID,
    strategy: change.strategy,
    resources: resourcesOf(steps),
    containers: containerChanges(steps),
    details: { ...targetDetails(change.target), ...(approvedBy && { approvalId: state.approvalID ?? '', approvedBy }) },
  });
}
