// The application's own measure of health: a policy's query, before a change and for as long as that is watched.
import { isRunning } from '../../../../platform/domain/kubernetes/pods.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import type { HealthCheck } from '../policy/rules.ts';
import { blocked, type Notice, type Pass } from './pass.ts';
import type { HealthReading } from './situation.ts';
import type { Watch } from './state.ts';

/** Asks for a reading, and gives the latest one if it answers that very question. */
function readingFor(pass: Pass, { query }: HealthCheck): HealthReading | undefined {
  const { healthSince } = pass.state.watch ?? {};
  const since = healthSince === undefined ? undefined : parseTime(healthSince);
  pass.healthQuestion = { query, since };
  const { health } = pass.situation;
  return health?.query === query && health.since === since ? health : undefined;
}

function breachOf({ min = -Infinity, max = Infinity }: HealthCheck, { values }: HealthReading): string | undefined {
  const { lowest = Infinity, highest = -Infinity } = values ?? {};
  const print = (value: number): number => Number(value.toPrecision(6));
  if (highest > max) return `The health query gave ${print(highest)}, above the maximum of ${max}.`;
  return lowest < min ? `The health query gave ${print(lowest)}, under the minimum of ${min}.` : undefined;
}

function unknownHealth({ values }: HealthReading, consequence: string): Notice {
  const cause = values ? 'gives no data' : "cannot be evaluated (the agent's log says why)";
  return blocked('HealthUnknown', `The health query ${cause}, so ${consequence}.`);
}

/** A change cannot be blamed for what was so before it, so it waits for a first answer. */
export function awaitedHealth(pass: Pass): Notice | undefined {
  const { health: check } = pass.situation.policy.rules.rollback;
  if (!check || readingFor(pass, check)) return undefined;
  return blocked('HealthUnknown', 'Waiting for an answer to the health query.', { quiet: true });
}

/** Holds back decreases only. A workload without running pods has no health to show yet. */
export function healthDoubt(pass: Pass): Notice | undefined {
  const { health: check } = pass.situation.policy.rules.rollback;
  const reading = check && readingFor(pass, check);
  if (!reading) return undefined;
  const breach = breachOf(check, reading);
  if (breach) return blocked('Unhealthy', `${breach} Nothing is lowered until it is within bounds.`);
  return reading.values?.current || !pass.pods.some(isRunning)
    ? undefined
    : unknownHealth(reading, 'nothing is lowered');
}

export function isUnhealthy(pass: Pass): boolean {
  return healthDoubt(pass)?.reason === 'Unhealthy';
}

/** An increase that was made while the application was unwell may be the cure, and is not judged by the query. */
function checkOf({ situation, state }: Pass): HealthCheck | undefined {
  return state.watch?.unhealthyBefore ? undefined : situation.policy.rules.rollback.health;
}

/** The query counts from the moment that a pod first runs with the new values. */
export function breachDuring(pass: Pass, watch: Watch, hasBegun: boolean): string | undefined {
  const check = checkOf(pass);
  if (!check || !(hasBegun || watch.healthSince)) return undefined;
  watch.healthSince ??= pass.timestamp;
  const reading = readingFor(pass, check);
  return reading && breachOf(check, reading);
}

/** Once a wait has run its time. No data is not a pass: the wait goes on until the query has a value. */
export function hasProvedHealthy(pass: Pass, until: number): boolean {
  const check = checkOf(pass);
  if (!check) return true;
  const reading = readingFor(pass, check);
  if (!reading || reading.at < until) return false;
  if (reading.values?.current) return true;
  pass.stop(unknownHealth(reading, 'the change has yet to prove itself'), pass.state.changes.at(-1)?.recommendationID);
  return false;
}
