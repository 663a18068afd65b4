// Watches the pods for a while after a change, for restarts, unreadiness and the application's own health.
// `starvation.ts` has no such end.
import { unique } from '../../../../platform/domain/collections.ts';
import type { ContainerStatus, Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { containerStatusIn, isReady, isRunning, unreadySince } from '../../../../platform/domain/kubernetes/pods.ts';
import { sameSize, sizeAt, tightens } from '../../../../platform/domain/kubernetes/sizes.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { formatDuration, formatTime, parseTime } from '../../../../platform/domain/time.ts';
import { breachDuring, hasProvedHealthy } from './application-health.ts';
import { containerKey, exitsOf, wasOomKilled } from './exits.ts';
import { restartsContainers } from './guardrails/disruption.ts';
import { hasSize, UNREADY_SHARE } from './live.ts';
import type { Lowered } from './lowered.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';
import type { Change, Move, Watch } from './state.ts';

export interface HealthProblem {
  reason: string;
  message: string;
  /** The one slot to blame. Without it, the latest change is. */
  starved?: Lowered;
  /** The fingerprint of the quotas, if they are to blame and not the values. */
  quotas?: string;
  details?: Record<string, string>;
}

interface Subject {
  key: string;
  pod: Pod;
  status?: ContainerStatus;
  moves: Move[];
  /** It has yet to be resized, and that will restart it. */
  awaitsRestart: boolean;
}

/** Exits from before now are not this change's doing, and nor is the restart that a resize asks for. */
export function newWatch(target: Target, change: Change, unreadyBefore: number): Watch {
  const seen = subjectsOf(target, change).flatMap((subject) =>
    entryOf(subject, exitsOf(subject.status), subject.awaitsRestart),
  );
  return { unreadyBefore, restarts: 0, oomKills: 0, seen };
}

function entryOf({ key }: Subject, exits: number, restartExpected = false): Watch['seen'] {
  return exits > 0 || restartExpected ? [{ key, exits, restartExpected: restartExpected || undefined }] : [];
}

export function watchHealth(pass: Pass): HealthProblem | undefined {
  const { situation, state } = pass;
  const [watch, change] = [state.watch, state.changes.at(-1)];
  if (!watch || !change) return undefined;
  const subjects = subjectsOf(situation, change);
  countExits(watch, subjects);
  const changed = unique(subjects.filter(hasNewValues).map(({ pod }) => pod));
  const breach = breachDuring(pass, watch, changed.some(isRunning));
  const harm = breach ? { reason: 'HealthQuery', message: breach } : restartsOf(pass, watch);
  if (harm || state.progress) return harm;

  // The clock starts with the first pod, which for a CronJob may be days away.
  if (changed.length > 0) watch.until ??= formatTime(situation.now + situation.policy.rules.rollback.watchDuration);
  const unready = change.moves.some(tightens) ? changed.filter((pod) => isRunning(pod) && !isReady(pod)) : [];
  const tolerated = watch.unreadyBefore + Math.floor(changed.length * UNREADY_SHARE);
  if (unready.length > tolerated) return lastingUnreadiness(pass, unready, tolerated);
  const until = watch.until === undefined ? undefined : parseTime(watch.until);
  if (until && pass.reached(until) && hasProvedHealthy(pass, until)) state.watch = undefined;
  return undefined;
}

/** A starved container may fail its readiness probe and never exit. The watch lasts until that is settled. */
function lastingUnreadiness(pass: Pass, unready: readonly Pod[], tolerated: number): HealthProblem | undefined {
  const { readyTimeout } = pass.situation.agent;
  const appliedAt = parseTime(pass.state.appliedAt ?? pass.timestamp);
  const overdue = unready.filter((pod) => pass.reached(Math.max(unreadySince(pod) ?? 0, appliedAt) + readyTimeout));
  if (overdue.length <= tolerated) return undefined;
  const names = listSome(overdue.map(({ metadata }) => metadata.name));
  return { reason: 'PodsUnready', message: `Not ready for ${formatDuration(readyTimeout)}: ${names}.` };
}

function subjectsOf(target: Target, change: Change): Subject[] {
  const moved = change.moves.filter(({ from, to }) => !sameSize(from, to));
  const containers = unique((moved.length > 0 ? moved : change.moves).map(({ container }) => container));
  // A container that is told to stop may exit in any way.
  const pods = target.pods.filter(({ metadata }) => !metadata.deletionTimestamp);
  return containers.flatMap((container) => {
    const moves = moved.filter((move) => move.container === container);
    const restarts = change.method === 'resize' && restartsContainers(target, moves);
    return pods.map((pod) => ({
      key: containerKey(pod, container),
      pod,
      status: containerStatusIn(pod, container),
      moves,
      awaitsRestart: restarts && !hasNewValues({ pod, moves }),
    }));
  });
}

function hasNewValues({ pod, moves }: Pick<Subject, 'pod' | 'moves'>): boolean {
  return moves.every((move) => hasSize(sizeAt(pod.spec, move) ?? {}, move.to));
}

function countExits(watch: Watch, subjects: readonly Subject[]): void {
  const known = new Map(watch.seen.map((entry) => [entry.key, entry]));
  watch.seen = subjects.flatMap((subject) => {
    const { exits: counted = 0, restartExpected = false } = known.get(subject.key) ?? {};
    const exits = Math.max(counted, exitsOf(subject.status));
    if (subject.moves.length === 0 || !hasNewValues(subject)) return entryOf(subject, exits, subject.awaitsRestart);
    if (exits === counted) return entryOf(subject, exits, restartExpected);
    blame(watch, subject, exits - counted, restartExpected);
    return entryOf(subject, exits);
  });
}

function blame(watch: Watch, { status, moves }: Subject, exits: number, wasOneExpected: boolean): void {
  const memory = moves.find(({ resource }) => resource === 'memory');
  // An OOM kill is no restart: where memory was raised, going back would only bring more of them.
  if (memory && wasOomKilled(status)) watch.oomKills += tightens(memory) ? exits : 0;
  else watch.restarts += exits - Number(wasOneExpected);
}

function restartsOf({ situation }: Pass, { restarts }: Watch): HealthProblem | undefined {
  const { rollback } = situation.policy.rules;
  if (restarts < rollback.restarts) return undefined;
  const details = { restarts: String(restarts), watchDuration: formatDuration(rollback.watchDuration) };
  return { reason: 'Restarts', message: `${countOf(restarts, 'restart')} since the change.`, details };
}
