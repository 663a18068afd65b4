import { ResourceName, type ConfigApproval } from '../../../../generated/models.ts';
import { amountIn, type Slot, type Step } from '../../../../platform/domain/kubernetes/sizes.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { demandOf, RESOURCE_RULES } from '../planning/draft.ts';
import type { Pass } from './pass.ts';
import type { Advice } from './situation.ts';

/** An approval counts once, for the very recommendation that its giver saw. */
export function usableApproval({ situation, state }: Pass): ConfigApproval | undefined {
  const { approval, recommendation, agent, policy, now } = situation;
  if (!approval || agent.readOnly || !Object.values(policy.rules.modes).includes('audit')) return undefined;
  if (policy.onlyAdvises) return undefined;
  const isCurrent = approval.recommendationID === recommendation?.id && now < parseTime(approval.expiresAt);
  return isCurrent && approval.id !== state.approvalID ? approval : undefined;
}

/** The resources that the agent may change now. */
export function automatedResources(pass: Pass): ResourceName[] {
  const { modes } = pass.situation.policy.rules;
  const isApproved = usableApproval(pass) !== undefined;
  return ResourceName.filter(
    (resource) => modes[resource] === 'auto-patch' || (isApproved && modes[resource] === 'audit'),
  );
}

/** Tells new advice from old. The recommended values would not do: they also follow the policy and what is live. */
export function demandedAmount(advice: Advice | undefined, { container: name, resource }: Slot): number | undefined {
  const container = advice?.containers.find((one) => one.name === name);
  if (!container?.demand?.[resource]) return amountIn(container?.recommended.requests, resource);
  const { request = 0, starved } = demandOf(container, resource);
  return Math.max(request, starved.request ?? 0, starved.limit ?? 0) || undefined;
}

/** Whether a kill or throttling calls for more than the slot has. */
export function isStarved(advice: Advice | undefined, { container: name, resource, from }: Step): boolean {
  const container = advice?.containers.find((one) => one.name === name);
  if (!advice || !container) return false;
  if (!container.demand?.[resource]) {
    return (container.riskFlags ?? advice.riskFlags).includes(RESOURCE_RULES[resource].starvedFlag);
  }
  const { request = 0, limit = 0 } = demandOf(container, resource).starved;
  return request > (from.request ?? 0) || limit > (from.limit ?? Infinity);
}
