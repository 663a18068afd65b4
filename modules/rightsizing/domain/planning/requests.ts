// The request of one container by itself: what it needs, what the policy allows, and how far it may safely fall.
import { maxBy } from '../../../../platform/domain/collections.ts';
import { amountIn, isNear } from '../../../../platform/domain/kubernetes/sizes.ts';
import { CORE, formatQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { holdBack, isPair, RESOURCE_RULES, type Demand, type Draft, type Floor, type Policy } from './draft.ts';
import { limitFloors, requestFloors, type Subject } from './floors.ts';

/** Above the request, as a share of the peak. */
const ROOM_TO_RAISE = 0.5;

interface Candidate {
  amount: number;
  note?: string;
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
    demand: bounded(subject),
    tied,
    unit: hasWholeCores ? CORE : RESOURCE_RULES[resource].roundTo,
    range: { least: 0, most: amountIn(policy.maxRequests, resource) ?? Infinity },
    limitFloors: limitFloors(subject, policy),
    notes: [],
    heldBack: [],
  };
  const need = draft.demand.request === undefined ? unmeasuredNeed(draft) : measuredNeed(draft, subject, policy);
  draft.request = heldUp(
    draft,
    capped(draft, need),
    isPair(draft) ? draft.limitFloors : requestFloors(subject, policy),
  );
  return draft;
}

function isTied({ resource, from, guaranteed }: Subject, { memoryLimitEqualsRequest }: Policy): boolean {
  if (guaranteed || resource === 'cpu') return guaranteed;
  return memoryLimitEqualsRequest ?? (from.limit !== undefined && from.limit === from.request);
}

/** Taking memory away needs the whole margin. A limit that has served so far is raised only to a narrower one. */
function bounded({ resource, from, demand, heap }: Subject): Demand {
  const { request, limit, peak } = demand;
  if (resource === 'cpu' || request === undefined || limit === undefined) return demand;
  const raised = peak ? roundUp(request + peak * ROOM_TO_RAISE, RESOURCE_RULES.memory.roundTo) : limit;
  const most = Math.min(heap.mostLimit, Math.max(from.limit ?? Infinity, raised));
  return { ...demand, request: Math.min(request, heap.mostLimit), limit: Math.min(limit, most) };
}

function cureOf({ resource, demand: { starved }, tied }: Draft): Required<Candidate> {
  const amount = Math.max(starved.request ?? 0, tied ? (starved.limit ?? 0) : 0);
  return { amount, note: `raised: ${RESOURCE_RULES[resource].starvedFlag}` };
}

function unmeasuredNeed(draft: Draft): number | undefined {
  const { amount, note } = cureOf(draft);
  const isRaised = amount > (draft.from.request ?? 0);
  draft.notes.push(isRaised ? note : 'kept current: no data');
  return isRaised ? roundUp(amount, draft.unit) : draft.from.request;
}

function measuredNeed(draft: Draft, { heap }: Subject, policy: Policy): number {
  const { resource, demand, tied } = draft;
  const minimum = Math.max(RESOURCE_RULES[resource].minimum, amountIn(policy.minRequests, resource) ?? 0);
  const cure = cureOf(draft);
  const candidates: Candidate[] = [
    { amount: demand.request ?? 0 },
    { amount: tied ? needAsLimit(draft) : 0, note: 'raised: the margin of a limit' },
    { amount: minimum, note: `raised: minimum ${formatQuantity(minimum, resource)}` },
    { amount: Math.max(heap.leastRequest, tied ? heap.leastLimit : 0), note: 'raised: JVM heap' },
    cure,
  ];
  const { amount, note } = maxBy(candidates, (candidate) => candidate.amount) ?? cure;
  if (note) draft.notes.push(note);
  if (demand.sparse) draft.notes.push('too little data');
  // Too little CPU only slows a container down, so an autoscaler's target may take some of it.
  const isCompressible = resource === 'cpu' && !tied && !demand.sparse && cure.amount === 0;
  draft.range.least = isCompressible ? minimum : amount;
  return rounded(draft, amount);
}

/** A CPU limit does not kill, so its margin is a reason to lower it less, and none to raise it. */
function needAsLimit({ resource, from, demand: { limit = 0 } }: Draft): number {
  return resource === 'cpu' ? Math.min(limit, from.limit ?? 0) : limit;
}

/** The demand is rounded already. A few millicores too many are not worth a whole core. */
function rounded({ from: { request = 0 }, demand, unit }: Draft, amount: number): number {
  if (unit === CORE) return isNear(request, amount) ? request : roundUp(amount, CORE);
  return amount === request || amount === demand.request ? amount : roundUp(amount, unit);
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
