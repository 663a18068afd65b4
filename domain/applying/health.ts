// Watches the pods that have the new values for signs that those do harm.
import type { ResourceName } from '../../generated/models.ts';
import { unique } from '../collections.ts';
import type { ContainerStatus, Pod } from '../kubernetes/objects.ts';
import { containerStatusIn, isLive } from '../kubernetes/pods.ts';
import { round } from '../rounding.ts';
import { countOf } from '../text.ts';
import { formatDuration, formatTime, MINUTE, parseTime } from '../time.ts';
import { restartsContainers } from './guardrails/disruption.ts';
import { hasSize } from './live.ts';
import type { Pass } from './pass.ts';
import type { Target } from './situation.ts';
import { sameSize, sizeAt, tightens } from './sizes.ts';
import type { Change, Move, State, Watch } from './state.ts';

export interface Harm {
  reason: string;
  message: string;
  /** Those to blame. All of them if absent. */
  resource?: ResourceName;
  details?: Record<string, string>;
}

/** Start-up is often throttled, and a few periods say nothing. */
const THROTTLING_NEEDS = { seconds: 2 * MINUTE, periods: 300 };

interface Subject {
  key: string;
  pod: Pod;
  status?: ContainerStatus;
  moves: Move[];
}

/** Exits from before now are not this change's doing, and nor is the restart that a resize asks for. */
export function newWatch(target: Target, change: Change, expectsRestarts = change.method === 'resize'): Watch {
  const seen = subjectsOf(target, change).flatMap(({ key, status, moves }) => {
    const restartExpected = (expectsRestarts && restartsContainers(target, moves)) || undefined;
    return exitsOf(status) > 0 || restartExpected ? [{ key, exits: exitsOf(status), restartExpected }] : [];
  });
  return { restarts: 0, oomKills: 0, seen };
}

export function watchHealth(pass: Pass): Harm | undefined {
  const { situation, state } = pass;
  const [watch, change] = [state.watch, state.changes.at(-1)];
  if (!watch || !change) return undefined;
  const subjects = subjectsOf(situation, change);
  countExits(watch, subjects);
  const harm = harmOf(pass, watch, change);
  if (harm || state.progress) return harm;

  // The clock starts with the first pod, which for a CronJob may be days away.
  const { watchDuration } = situation.policy.rules.rollback;
  if (subjects.some(hasNewValues)) watch.until ??= formatTime(situation.now + watchDuration);
  if (watch.until && pass.reached(parseTime(watch.until))) state.watch = undefined;
  return undefined;
}

function subjectsOf({ pods }: Target, change: Change): Subject[] {
  const moved = change.moves.filter(({ from, to }) => !sameSize(from, to));
  const containers = unique((moved.length > 0 ? moved : change.moves).map(({ container }) => container));
  // A container that is told to stop may exit in any way.
  return pods
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .flatMap((pod) =>
      containers.map((container) => ({
        key: `${pod.metadata.uid ?? pod.metadata.name}/${container}`,
        pod,
        status: containerStatusIn(pod, container),
        moves: moved.filter((move) => move.container === container),
      })),
    );
}

function hasNewValues({ pod, moves }: Pick<Subject, 'pod' | 'moves'>): boolean {
  return moves.every((move) => hasSize(sizeAt(pod.spec, move) ?? {}, move.to));
}

/** A Job's container that is OOM-killed is never restarted, so its restart count does not show it. */
function exitsOf(status: ContainerStatus | undefined): number {
  return (status?.restartCount ?? 0) + Number(status?.state?.terminated?.reason === 'OOMKilled');
}

function countExits(watch: Watch, subjects: readonly Subject[]): void {
  const known = new Map(watch.seen.map((entry) => [entry.key, entry]));
  watch.seen = subjects.flatMap((subject) => {
    const { key, status, moves } = subject;
    const before = known.get(key);
    const exits = exitsOf(status);
    const added = exits - (before?.exits ?? 0);
    if (added <= 0) return before ?? [];
    if (moves.length === 0 || !hasNewValues(subject)) return { ...before, key, exits };

    const memory = moves.find(({ resource }) => resource === 'memory');
    const wasOomKilled = (status?.state?.terminated ?? status?.lastState?.terminated)?.reason === 'OOMKilled';
    // Where memory was raised, going back would only bring more OOM kills.
    if (wasOomKilled && memory) watch.oomKills += tightens(memory) ? added : 0;
    else watch.restarts += added - Number(before?.restartExpected ?? false);
    return { key, exits };
  });
}

function harmOf({ situation }: Pass, watch: Watch, change: Change): Harm | undefined {
  const limits = situation.policy.rules.rollback;
  const watchDuration = formatDuration(limits.watchDuration);
  if (watch.oomKills >= limits.oomKills) {
    const details = { oomKills: String(watch.oomKills), watchDuration };
    return {
      reason: 'OOMKills',
      message: `${countOf(watch.oomKills, 'OOM kill')} since the change.`,
      resource: 'memory',
      details,
    };
  }
  if (watch.restarts >= limits.restarts) {
    const details = { restarts: String(watch.restarts), watchDuration };
    return { reason: 'Restarts', message: `${countOf(watch.restarts, 'restart')} since the change.`, details };
  }
  const { periods = 0, throttled = 0 } = situation.throttling ?? {};
  const ratio = periods >= THROTTLING_NEEDS.periods ? throttled / periods : 0;
  if (ratio <= limits.throttlingRatio || !change.moves.some(mayThrottle)) return undefined;
  const message = `The CPU was throttled in ${Math.round(ratio * 100)} % of its periods since the change.`;
  return {
    reason: 'Throttling',
    message,
    resource: 'cpu',
    details: { throttlingRatio: String(round(ratio, 3)), watchDuration },
  };
}

function mayThrottle(move: Move): boolean {
  return move.resource === 'cpu' && tightens(move);
}

export interface ThrottlingQuestion {
  pods: Pod[];
  containers: string[];
  since: number;
  /** Before this time the answer does not count. */
  countsFrom: number;
}

/** What `Situation.throttling` should measure, if anything. */
export function throttlingQuestion({ pods }: Pick<Target, 'pods'>, state: State): ThrottlingQuestion | undefined {
  const change = state.watch && !state.restore ? state.changes.at(-1) : undefined;
  const moves = change?.moves.filter(mayThrottle) ?? [];
  const changed = pods.filter((pod) => isLive(pod) && hasNewValues({ pod, moves }));
  if (!change || moves.length === 0 || changed.length === 0) return undefined;
  const since = parseTime(change.startedAt);
  return {
    pods: changed,
    containers: moves.map(({ container }) => container),
    since,
    countsFrom: since + THROTTLING_NEEDS.seconds,
  };
}
