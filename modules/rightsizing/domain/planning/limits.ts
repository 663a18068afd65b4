// The limit that goes with a request. It is never below it.
import { maxBy } from '../../../../platform/domain/collections.ts';
import { amountIn, isNear } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { holdBack, isPair, RESOURCE_RULES, type Draft, type Policy } from './draft.ts';
import type { Facts } from './facts.ts';

export interface LimitDecision {
  limit?: number;
  rule: string;
}

export function decideLimit(draft: Draft, policy: Policy, facts: Facts): LimitDecision {
  const { resource, from, demand, request, tied, pinned } = draft;
  const isMeasured = demand.request !== undefined && !pinned;
  if (pinned === 'both' || request === undefined) return { limit: from.limit, rule: 'keep' };
  // A request that was cut short of its need is no measure for a limit.
  const isCutShort = draft.heldBack.some(({ reason }) => reason === 'PolicyMaximum' || reason === 'NodeCapacity');
  if (isPair(draft) || (tied && isMeasured && !isCutShort)) return following(draft, request, 'equals request', facts);
  if (resource === 'memory' || !isMeasured) return kept(draft, facts);
  if (policy.cpuLimits === 'remove') return { rule: 'remove' };
  return policy.cpuLimits === 'ratio' ? byRatio(draft, policy, facts) : kept(draft, facts);
}

function byRatio(draft: Draft, policy: Policy, facts: Facts): LimitDecision {
  const { from, demand, request = 0 } = draft;
  const ratio = Math.max(1, Number(policy.cpuLimitRatio) || 1);
  const wanted = roundUp(request * ratio, RESOURCE_RULES.cpu.roundTo);
  const limit = settled(draft, ratio === 1 ? request : wanted);
  if (from.limit !== undefined && limit < (demand.starved.limit ?? 0)) return kept(draft, facts);
  return following(draft, limit, `ratio ${ratio}`, facts);
}

/** A limit that derives from the request, unless that would lower it too far. */
function following(draft: Draft, wanted: number, rule: string, facts: Facts): LimitDecision {
  const floor = maxBy(draft.limitFloors, ({ amount }) => amount);
  if (!floor || floor.amount <= wanted || draft.pinned) return { limit: wanted, rule };
  if (!isNear(draft.from.limit, wanted)) holdBack(draft, floor);
  const isKept = floor.amount >= (draft.from.limit ?? Infinity);
  return isKept ? kept(draft, facts) : { limit: settled(draft, floor.amount), rule };
}

/** None stays none. Any other stays where it is, or rises. */
function kept(draft: Draft, { nodeRoom }: Facts): LimitDecision {
  const { container, resource, from, demand, request = 0 } = draft;
  if (from.limit === undefined) return { rule: 'keep' };
  // More memory costs nothing until it is used. A CPU limit is the owner's cap, which only a larger request lifts.
  const followsUsage = resource === 'memory' || request > from.limit;
  const needed = Math.max(demand.starved.limit ?? 0, followsUsage ? (demand.limit ?? 0) : 0);
  const room = Math.max(amountIn(nodeRoom?.limits, resource) ?? Infinity, from.limit);
  if (needed > room) {
    const [need, most] = [formatQuantity(needed, resource), formatQuantity(room, resource)];
    const message = `${container} needs a ${resource} limit of ${need}, and its nodes have no more than ${most}.`;
    holdBack(draft, { reason: 'NodeCapacity', message });
  }
  return { limit: settled(draft, Math.max(from.limit, request, Math.min(needed, room))), rule: 'keep' };
}

function settled({ from, request = 0 }: Draft, limit: number): number {
  return from.limit !== undefined && from.limit >= request && isNear(from.limit, limit) ? from.limit : limit;
}
