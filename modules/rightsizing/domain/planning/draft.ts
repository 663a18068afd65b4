// One resource of one container on its way through the plan. Amounts are millicores or bytes.
import type { ContainerRecommendation, ResourceName, ValueSettings } from '../../../../generated/models.ts';
import {
  amountIn,
  isNear,
  sameSize,
  sizeIn,
  type Size,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { parseDuration } from '../../../../platform/domain/time.ts';
import type { HeldBack } from './facts.ts';

export interface Policy extends ValueSettings {
  /** The largest decrease in one change. Without it, the plan goes all the way. */
  maxChangePercent?: number;
}

export const RESOURCE_RULES = {
  cpu: { minimum: 10, roundTo: 5, starvedFlag: 'throttled' },
  memory: { minimum: 32 * MIB, roundTo: 4 * MIB, starvedFlag: 'oom-killed' },
} as const;

export interface Demand {
  /** Absent without any sample. */
  request?: number;
  /** The least limit that leaves the margin which a limit needs. */
  limit?: number;
  peak?: number;
  history: number;
  sparse: boolean;
  starved: Size;
}

/** A value may not fall below `amount`. An infinite one on a limit means that none may be added. */
export interface Floor {
  amount: number;
  reason: string;
  message: string;
}

export interface Draft extends Slot {
  from: Size;
  demand: Demand;
  request?: number;
  /** The limit is to equal the request. */
  tied: boolean;
  /** Its values are multiples of this. */
  unit: number;
  /** How far an autoscaler's target may push the request. */
  range: { least: number; most: number };
  limitFloors: Floor[];
  /** `request` still lets a limit rise that has starved the container. */
  pinned?: 'request' | 'both';
  notes: string[];
  heldBack: HeldBack[];
}

export function demandOf(container: ContainerRecommendation, resource: ResourceName): Demand {
  const demand = container.demand?.[resource];
  if (!demand) return statedDemand(container, resource);
  const amount = (quantity: string | undefined): number | undefined => amountIn({ [resource]: quantity }, resource);
  return {
    request: amount(demand.request),
    limit: amount(demand.limit),
    peak: amount(demand.peak),
    history: parseDuration(demand.history) ?? 0,
    sparse: demand.sparse ?? false,
    starved: { request: amount(demand.starved?.request), limit: amount(demand.starved?.limit) },
  };
}

/** A stored recommendation or a report may have nothing but its values. Those that repeat the current ones say nothing. */
function statedDemand({ current, recommended, removeLimits }: ContainerRecommendation, resource: ResourceName): Demand {
  const [seen, stated] = [sizeIn(current, resource), sizeIn(recommended, resource)];
  const request = sameSize(seen, stated) && !removeLimits?.includes(resource) ? undefined : stated.request;
  const raisedLimit = (stated.limit ?? 0) > (seen.limit ?? Infinity) ? stated.limit : undefined;
  return { request, limit: request, history: Infinity, sparse: false, starved: { limit: raisedLimit } };
}

/** Its request and limit are equal, and are to stay so. */
export function isPair({ tied, from }: Draft): boolean {
  return tied && from.limit !== undefined && from.limit === from.request;
}

export function holdBack(draft: Draft, { reason, message }: Pick<HeldBack, 'reason' | 'message'>): void {
  const { container, resource, heldBack } = draft;
  if (!heldBack.some((known) => known.reason === reason)) heldBack.push({ container, resource, reason, message });
}

/** Leaves the request as it is. The reason is worth telling only if it would have moved. */
export function pin(draft: Draft, why: Pick<HeldBack, 'reason' | 'message'>): void {
  if (draft.pinned) return;
  if (!isNear(draft.from.request, draft.request)) {
    draft.heldBack.length = 0;
    holdBack(draft, why);
  }
  draft.request = draft.from.request;
  draft.pinned = 'request';
}
