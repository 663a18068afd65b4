// The request of one container by itself: what it needs, what the policy allows, and how far it may safely fall.
import type { RiskFlag } from '../../generated/models.ts';
import { maxBy } from '../collections.ts';
import { amountIn, isNear, type Size, type Slot } from '../kubernetes/sizes.ts';
import { formatQuantity, MIB } from '../quantity.ts';
import { roundUp } from '../rounding.ts';
import { DAY, WEEK } from '../time.ts';
import { holdBack, isPair, RESOURCE_RULES, type Demand, type Draft, type Floor, type Policy } from './draft.ts';
import type { HeapNeeds } from './heap.ts';

/** A week has each weekday's peak in it. */
const HISTORY_TO_LOWER_A_LIMIT = WEEK;
const CORE = 1000;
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

export function draftRequest(subject: Subject, policy: Policy): Draft {
  const { container, resource, from, guaranteed } = subject;
  const tied = isTied(subject, policy);
  // The static CPU manager gives cores of their own to Guaranteed containers that ask for whole ones.
  const hasWholeCores = guaranteed && resource === 'cpu' && (from.request ?? 0) % CORE === 0;
  const draft: Draft = {
    container,
    resource,
    from,
    demand: withinHeap(subject),
    tied,
    unit: hasWholeCores ? CORE : RESOURCE_RULES[resource].roundTo,
    range: { least: 0, most: amountIn(policy.maxRequests, resource) ?? Infinity },
    limitFloors: limitFloors(subject, policy),
    notes: [],
    heldBack: [],
  };
  const current = from.request ?? 0;
  const floors = isPair(draft)
    ? draft.limitFloors
    : [...floorsUnder(current, subject), ...stepFloor(current, subject, policy)];
  draft.request = heldUp(draft, capped(draft, needOf(draft, subject, policy)), floors);
  return draft;
}

function isTied({ resource, from, guaranteed }: Subject, { memoryLimitEqualsRequest }: Policy): boolean {
  if (guaranteed || resource === 'cpu') return guaranteed;
  return memoryLimitEqualsRequest ?? (from.limit !== undefined && from.limit === from.request);
}

function withinHeap({ demand, heap }: Subject): Demand {
  const within = (amount: number | undefined): number | undefined => amount && Math.min(amount, heap.mostLimit);
  return { ...demand, request: within(demand.request), limit: within(demand.limit) };
}

function needOf(draft: Draft, { heap }: Subject, policy: Policy): number | undefined {
  const { resource, from, demand, tied } = draft;
  const { minimum: builtIn, starvedFlag } = RESOURCE_RULES[resource];
  const minimum = Math.max(builtIn, amountIn(policy.minRequests, resource) ?? 0);
  const cure = Math.max(demand.starved.request ?? 0, tied ? (demand.starved.limit ?? 0) : 0);
  if (demand.request === undefined) {
    const isRaised = cure > (from.request ?? 0);
    draft.notes.push(isRaised ? `raised: ${starvedFlag}` : 'kept current: no data');
    return isRaised ? roundUp(cure, draft.unit) : from.request;
  }

  // A CPU limit only slows a container down, so its margin is a reason to lower it less, and none to raise it.
  const asLimit = Math.min(demand.limit ?? 0, resource === 'cpu' ? (from.limit ?? 0) : Infinity);
  const candidates = [
    { amount: demand.request, note: undefined },
    { amount: tied ? asLimit : 0, note: 'raised: the margin of a limit' },
    { amount: minimum, note: `raised: minimum ${formatQuantity(minimum, resource)}` },
    { amount: Math.max(heap.leastRequest, tied ? heap.leastLimit : 0), note: 'raised: JVM heap' },
    { amount: cure, note: `raised: ${starvedFlag}` },
  ];
  const { amount = 0, note } = maxBy(candidates, (candidate) => candidate.amount) ?? {};
  if (note) draft.notes.push(note);
  if (demand.sparse) draft.notes.push('too little data');
  draft.range.least = Math.max(minimum, resource === 'memory' || tied || demand.sparse || cure > 0 ? amount : 0);
  if (amount === from.request || (amount === demand.request && draft.unit !== CORE)) return amount;
  return draft.unit === CORE && isNear(from.request, amount) ? from.request : roundUp(amount, draft.unit);
}

function capped(draft: Draft, need: number | undefined): number | undefined {
  const { container, resource, range, unit, from, demand } = draft;
  const isKept = demand.request === undefined && need === from.request;
  if (need === undefined || need <= range.most || isKept) return need;
  const [needed, most] = [formatQuantity(need, resource), formatQuantity(range.most, resource)];
  const message = `${container} needs ${needed} of ${resource}, and the policy allows at most ${most}.`;
  holdBack(draft, { reason: 'PolicyMaximum', message });
  // The maximum stops a limit from rising, but never lowers one into what the container needs.
  const inUse = isPair(draft) ? Math.min(from.limit ?? 0, need) : 0;
  return Math.max(inUse, unit === CORE ? range.most - (range.most % CORE) : range.most);
}

function heldUp(draft: Draft, wanted: number | undefined, floors: readonly Floor[]): number | undefined {
  const floor = maxBy(floors, ({ amount }) => amount);
  if (wanted === undefined || !floor) return wanted;
  draft.range.least = Math.max(draft.range.least, floor.amount);
  if (floor.amount <= wanted) return wanted;
  if (!isNear(draft.from.request, wanted)) holdBack(draft, floor);
  if (floor.reason === 'TooLittleData') draft.notes = ['kept current: too little data'];
  return floor.amount === draft.from.request || draft.unit !== CORE ? floor.amount : roundUp(floor.amount, CORE);
}

/** For a request and for a limit alike. Of two that are as high, the first is the reason given. */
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

function limitFloors(subject: Subject, policy: Policy): Floor[] {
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
