// How far a request or a limit may fall. Of two floors that are as high, the first is the reason given.
import type { RiskFlag } from '../../../../generated/models.ts';
import type { Size, Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { DAY, WEEK } from '../../../../platform/domain/time.ts';
import { RESOURCE_RULES, type Demand, type Floor, type Policy } from './draft.ts';
import type { HeapNeeds } from './heap.ts';

/** A week has each weekday's peak in it. */
const HISTORY_TO_LOWER_A_LIMIT = WEEK;
const STARVATION = {
  cpu: { reason: 'Throttled', symptom: 'throttled' },
  memory: { reason: 'OOMKilled', symptom: 'OOM-killed' },
};

export interface Subject extends Slot {
  from: Size;
  demand: Demand;
  heap: HeapNeeds;
  guaranteed: boolean;
  /** Of the whole workload. */
  riskFlags: readonly RiskFlag[];
}

export function requestFloors(subject: Subject, policy: Policy): Floor[] {
  const current = subject.from.request ?? 0;
  return [...floorsUnder(current, subject), ...stepFloor(current, subject, policy)];
}

export function limitFloors(subject: Subject, policy: Policy): Floor[] {
  const { container, resource, from, demand, heap, guaranteed } = subject;
  const current = from.limit ?? Infinity;
  const floors: Floor[] = [];
  if (resource === 'memory' && guaranteed && policy.memoryLimitEqualsRequest === false) {
    const message = `The memory limit of ${container} is to be kept, and a lower request would end its Guaranteed QoS class.`;
    floors.push({ amount: current, reason: 'QoSClass', message });
  }
  if (resource === 'memory' && !policy.memoryLimitEqualsRequest && demand.history < HISTORY_TO_LOWER_A_LIMIT) {
    const message = `The memory limit of ${container} is not lowered on less than ${HISTORY_TO_LOWER_A_LIMIT / DAY} days of history.`;
    floors.push({ amount: current, reason: 'ShortHistory', message });
  }
  return [...floorsUnder(current, subject), ...floors, ...heap.floors, ...stepFloor(current, subject, policy)];
}

function floorsUnder(current: number, { container, resource, demand, riskFlags }: Subject): Floor[] {
  const stays = (reason: string, why: string): Floor[] => [
    { amount: current, reason, message: `${why}, so the ${resource} of ${container} is not lowered.` },
  ];
  const { reason, symptom } = STARVATION[resource];
  return [
    ...(riskFlags.includes(RESOURCE_RULES[resource].starvedFlag)
      ? stays(reason, `The workload was ${symptom} this week`)
      : []),
    ...(demand.sparse ? stays('TooLittleData', 'There is less than an hour of data') : []),
  ];
}

function stepFloor(current: number, { container, resource }: Subject, { maxChangePercent }: Policy): Floor[] {
  if (maxChangePercent === undefined || !Number.isFinite(current)) return [];
  const amount = Math.min(current, roundUp((current * (100 - maxChangePercent)) / 100, resource === 'cpu' ? 1 : MIB));
  const message = `The ${resource} of ${container} falls by at most ${maxChangePercent} % in one change.`;
  return [{ amount, reason: 'MaxChangePercent', message }];
}
