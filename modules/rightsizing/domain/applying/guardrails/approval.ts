// The agent plans with more facts than the hub had, but an approval covers only the values that its giver saw.
import { sizeIn, slotName, type Size, type Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { clamp } from '../../../../../platform/domain/rounding.ts';
import { blocked } from '../pass.ts';
import type { Advice, Situation } from '../situation.ts';
import type { Objection } from './guardrail.ts';

export function withinApproval({ policy }: Situation, advice: Advice, step: Step): Objection | undefined {
  const { resource, from, to } = step;
  const container = advice.containers.find(({ name }) => name === step.container);
  if (policy.rules.modes[resource] !== 'audit' || !container) return undefined;
  const [seen, shown] = [sizeIn(container.current, resource), sizeIn(container.recommended, resource)];
  const bounded = (field: keyof Size, unset: number): number | undefined => {
    const isRemoved = field === 'limit' && container.removeLimits?.includes(resource);
    const start = from[field] ?? unset;
    const end = isRemoved ? unset : shown[field] === seen[field] ? start : (shown[field] ?? start);
    const amount = clamp(to[field] ?? unset, Math.min(start, end), Math.max(start, end));
    return amount === unset ? undefined : amount;
  };
  const upTo = { request: bounded('request', 0), limit: bounded('limit', Infinity) };
  return { ...blocked('NotApproved', `${slotName(step)} goes no further than what was approved.`), upTo };
}
