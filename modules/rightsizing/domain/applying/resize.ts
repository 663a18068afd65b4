// The in-place strategy: one pod, a wait, the rest; and a rollout where the nodes cannot do it.
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { isReady, resizeObstacle } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  findSlot,
  resourcesOf,
  sizeAt,
  sized,
  sizesAfter,
  tightens,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatDuration, parseTime } from '../../../../platform/domain/time.ts';
import { hasProvedHealthy } from './application-health.ts';
import { serverSideApplyNotice, templateApplier } from './conflict.ts';
import { admissionRefusal, quotaDemand } from './guardrails/admission.ts';
import { unresolvedConflict } from './guardrails/cooldowns.ts';
import { disruptionRefusal, pausedRolloutRefusal } from './guardrails/disruption.ts';
import { quotaClaims } from './guardrails/quota.ts';
import { isKnownSize, reportPodEdit } from './keep-pods.ts';
import { isSettled, resizedTo, resizesFor } from './live.ts';
import type { Pass } from './pass.ts';
import { resizeGradually } from './pod-actions.ts';
import { takeBack } from './rollback.ts';
import { addSetback, type Change, type Progress } from './state.ts';
import { marksOf } from './template.ts';

export interface Advance {
  change: Change;
  progress: Progress;
  /** The live pods whose spec has the new values, and the others. */
  changed: Pod[];
  unchanged: Pod[];
}

type ResizeStatus = 'Infeasible' | 'Rejected' | 'Deferred';

/** Returns whether the agent is waiting of its own accord. */
export function advanceResize(pass: Pass, advance: Advance): boolean {
  const { change, progress, changed, unchanged } = advance;
  const obstacles = changed.map(resizeObstacle);
  progress.deferredSince = obstacles.includes('Deferred') ? (progress.deferredSince ?? pass.timestamp) : undefined;
  const failure = resizeFailure(pass, progress, obstacles.includes('Infeasible'));
  if (failure) {
    fallBack(pass, advance, failure);
    return false;
  }

  const resize = (pods: Pod[]): void => {
    const sizes = sizesAfter(change.moves);
    resizeGradually(pass, {
      pods: pods.map((pod) => ({ pod, sizes: resizesFor(pod, sizes) })),
      annotations: marksOf(change),
    });
  };
  const { agent } = pass.situation;
  if (needsCanary(pass, advance)) {
    if (changed.length === 0) resize([unchanged.find(isReady) ?? unchanged].flat().slice(0, 1));
    const isWell = changed.length > 0 && changed.every((pod) => isSettled(pod, change.moves));
    progress.canarySince = isWell ? (progress.canarySince ?? pass.timestamp) : undefined;
    if (!progress.canarySince) return progress.deferredSince !== undefined;
    const until = parseTime(progress.canarySince) + agent.canaryWait;
    if (!pass.reached(until) || (change.moves.some(tightens) && !hasProvedHealthy(pass, until))) return true;
    progress.canaryPassed = true;
  }
  resize(unchanged);
  return progress.deferredSince !== undefined;
}

function needsCanary({ situation: { agent, workload } }: Pass, { progress, unchanged }: Advance): boolean {
  // A Job's pod may well be gone before the wait is over.
  if (traitsOf(workload.kind).runsToCompletion) return false;
  return !progress.canaryPassed && agent.canaryWait > 0 && unchanged.length > 0;
}

/** Someone who resizes a pod in the middle of a change has seen something, so the change is called off. */
export function givesWay(pass: Pass, { change, unchanged }: Advance): boolean {
  const { state } = pass;
  for (const pod of unchanged) {
    const isMarked = pod.metadata.annotations?.[ANNOTATIONS.recommendationId] === change.recommendationID;
    const edited = change.moves.find((move) => {
      const size = sizeAt(pod.spec, move);
      // Pods may differ from the start, but none had more than `from`.
      return (
        size &&
        !isKnownSize(state, move, size) &&
        (isMarked || tightens({ from: size, to: resizedTo(size, move.from) }))
      );
    });
    const hold = edited && findSlot(state.holds, edited);
    if (!hold) continue;
    reportPodEdit(pass, pod, hold);
    takeBack(pass, [change], () => true);
    return true;
  }
  return false;
}

function resizeFailure(
  pass: Pass,
  { resizeRejected, resizeInfeasible, deferredSince }: Progress,
  isInfeasible: boolean,
): ResizeStatus | undefined {
  if (resizeRejected) return 'Rejected';
  if (isInfeasible || resizeInfeasible) return 'Infeasible';
  const { fallbackAfter } = pass.situation.policy.rules;
  return deferredSince && pass.reached(parseTime(deferredSince) + fallbackAfter) ? 'Deferred' : undefined;
}

function fallBack(pass: Pass, { change, progress }: Advance, resizeStatus: ResizeStatus): void {
  const { situation, state } = pass;
  const { moves, recommendationID } = change;
  const reason = resizeStatus === 'Deferred' ? 'ResizeDeferredTimeout' : 'ResizeInfeasible';
  const applier = templateApplier(situation);
  if (applier) {
    for (const move of moves)
      addSetback(state, { ...sized(move, move.to), reason: 'RolledBack', at: pass.timestamp, cause: reason });
  } else {
    state.fallbackReason = reason;
  }
  const refusal =
    (applier ? serverSideApplyNotice(situation, applier, sizesAfter(moves)) : undefined) ??
    disruptionRefusal(situation, 'rollout', moves) ??
    pausedRolloutRefusal(situation) ??
    unresolvedConflict(pass, moves) ??
    admissionRefusal(pass, moves, 'rollout');
  if (refusal) {
    takeBack(pass, [change], () => true);
    pass.stop({ ...refusal, details: { ...refusal.details, fallbackReason: reason } }, recommendationID);
    return;
  }

  Object.assign(change, { method: 'rollout', strategy: 'rollout' } satisfies Partial<Change>);
  for (const hold of state.holds)
    if (findSlot(moves, hold)) Object.assign(hold, { declared: hold.size, inTemplate: true });
  progress.quotaClaims = unlessEmpty(quotaClaims(situation.quotas, quotaDemand(pass, moves, 'rollout')));
  Object.assign(progress, { running: 0, advancedAt: undefined, deferredSince: undefined } satisfies Partial<Progress>);
  const why = {
    Infeasible: 'A node cannot hold the new size',
    Rejected: 'The API server refused the resize',
    Deferred: `A node found no room within ${formatDuration(situation.policy.rules.fallbackAfter)}`,
  };
  pass.emit({
    type: 'fallback',
    reason,
    message: `${why[resizeStatus]}, so the change rolls out instead.`,
    recommendationID,
    strategy: 'rollout',
    resources: resourcesOf(moves),
    details: { resizeStatus },
  });
}
