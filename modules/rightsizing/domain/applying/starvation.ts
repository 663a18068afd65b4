// OOM kills and throttling under a value that the agent has lowered.
import type { ResourceName } from '../../../../generated/models.ts';
import { maxBy, unlessEmpty } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { containerStatusIn, isLive } from '../../../../platform/domain/kubernetes/pods.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { formatDuration, MINUTE, parseTime } from '../../../../platform/domain/time.ts';
import { containerKey, exitsOf, lastExit, wasOomKilled } from './exits.ts';
import type { HealthProblem } from './health.ts';
import { loweredSlots, runsLowered, type Lowered } from './lowered.ts';
import type { Pass } from './pass.ts';
import type { Target, Throttling } from './situation.ts';
import type { State } from './state.ts';

/** Throttling is judged over the time since the change, and later over the last so many seconds. */
export const THROTTLING_WINDOW = 10 * MINUTE;
/** Start-up is often throttled, and a few periods say nothing. */
const THROTTLING_NEEDS = { seconds: 2 * MINUTE, periods: 300 };
/** Five minutes of running, so that the start of a pod that comes later is not taken for starvation. */
const LATE_PERIODS = 3000;

export interface ThrottlingQuestion {
  pods: Pod[];
  containers: string[];
  since: number;
  /** Before this time the answer does not count. */
  countsFrom: number;
  /** Nor does a container with fewer periods. */
  leastPeriods: number;
}

export function watchStarvation(pass: Pass): HealthProblem | undefined {
  countKills(pass);
  return oomKills(pass) ?? throttling(pass);
}

/** Exits up to now are not the doing of any value that comes later. */
export function noteExits({ situation, state }: Pass): void {
  const exits = lowered(state, 'memory').flatMap(({ container }) =>
    situation.pods.map((pod) => ({
      key: containerKey(pod, container),
      exits: exitsOf(containerStatusIn(pod, container)),
    })),
  );
  state.exits = unlessEmpty(exits.filter((entry) => entry.exits > 0));
}

function lowered({ changes }: State, resource: ResourceName): Lowered[] {
  return loweredSlots(changes).filter((slot) => slot.resource === resource);
}

/** The mode `off` ends the agent's say, once the watch is over. */
function answeredFor({ situation, state }: Pass, resource: ResourceName): Lowered[] {
  return situation.policy.rules.modes[resource] === 'off' && !state.watch ? [] : lowered(state, resource);
}

function countKills(pass: Pass): void {
  const known = new Map(pass.state.exits?.map(({ key, exits }) => [key, exits]));
  for (const slot of answeredFor(pass, 'memory')) {
    const { move, change } = slot.latest;
    // A container that is told to stop may exit in any way.
    for (const pod of pass.situation.pods.filter((one) => !one.metadata.deletionTimestamp && runsLowered(one, slot))) {
      const status = containerStatusIn(pod, slot.container);
      const exits = exitsOf(status) - (known.get(containerKey(pod, slot.container)) ?? 0);
      const wasEarlier = parseTime(lastExit(status)?.finishedAt ?? pass.timestamp) < parseTime(change.startedAt) - 1;
      if (exits > 0 && wasOomKilled(status) && !wasEarlier) move.oomKills = (move.oomKills ?? 0) + exits;
    }
  }
  noteExits(pass);
}

function oomKills(pass: Pass): HealthProblem | undefined {
  const { oomKills: tolerated } = pass.situation.policy.rules.rollback;
  const starved = answeredFor(pass, 'memory').find(({ latest }) => (latest.move.oomKills ?? 0) >= tolerated);
  if (!starved) return undefined;
  const kills = starved.latest.move.oomKills ?? 0;
  const message = `${countOf(kills, 'OOM kill')} since the change.`;
  return { reason: 'OOMKills', message, starved, details: { oomKills: String(kills), ...watchDetails(pass) } };
}

function throttling(pass: Pass): HealthProblem | undefined {
  const { policy, throttling: { container, periods, throttled } = { periods: 0, throttled: 0 } } = pass.situation;
  const ratio = periods >= THROTTLING_NEEDS.periods ? throttled / periods : 0;
  if (ratio <= policy.rules.rollback.throttlingRatio || pass.state.restore) return undefined;
  const starved = answeredFor(pass, 'cpu').find((slot) => slot.container === (container ?? slot.container));
  if (!starved) return undefined;
  const message = `${starved.container} was throttled in ${Math.round(ratio * 100)} % of its CPU periods.`;
  const details = { throttlingRatio: String(round(ratio, 3)), ...watchDetails(pass) };
  return { reason: 'Throttling', message, starved, details };
}

function watchDetails({ situation, state }: Pass): HealthProblem['details'] {
  return state.watch && { watchDuration: formatDuration(situation.policy.rules.rollback.watchDuration) };
}

/** What `Situation.throttling` should measure, if anything. */
export function throttlingQuestion({ pods, now, workload }: Target, state: State): ThrottlingQuestion | undefined {
  const slots = state.restore ? [] : lowered(state, 'cpu');
  const changed = pods.filter((pod) => isLive(pod) && slots.every((slot) => runsLowered(pod, slot)));
  if (slots.length === 0 || changed.length === 0) return undefined;
  const since = Math.max(...slots.map(({ latest }) => parseTime(latest.change.startedAt)));
  // A Job's pod may never run for five minutes.
  const isLate = now - since > THROTTLING_WINDOW && !traitsOf(workload.kind).runsToCompletion;
  return {
    pods: changed,
    containers: slots.map(({ container }) => container),
    since,
    countsFrom: since + THROTTLING_NEEDS.seconds,
    leastPeriods: isLate ? LATE_PERIODS : THROTTLING_NEEDS.periods,
  };
}

/** An idle sidecar or a quiet replica must not hide the container that starves. */
export function mostThrottled(
  readings: readonly Throttling[],
  { leastPeriods }: ThrottlingQuestion,
): Throttling | undefined {
  const telling = readings.filter(({ periods, throttled }) => periods >= leastPeriods && throttled > 0);
  return maxBy(telling, ({ periods, throttled }) => throttled / periods);
}
