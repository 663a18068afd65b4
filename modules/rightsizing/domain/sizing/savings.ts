import type { RecommendationPricing, ResourceName, Savings } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import type { PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { podTotal, withSizes } from '../../../../platform/domain/kubernetes/pod-resources.ts';
import { sizesAfter, type Step } from '../../../../platform/domain/kubernetes/sizes.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';

export const HOURS_PER_MONTH = 730;

export type Rates = RecommendationPricing;

export const DEFAULT_RATES: Rates = { source: 'default', cpuCoreHourUSD: 0.02675, memoryGiBHourUSD: 0.0066875 };

export function cents(usd: number): number {
  return round(usd, 2);
}

/** What an amount of a resource costs in a month, for one pod. */
export function monthlyCost(amount: number, resource: ResourceName, rates: Rates): number {
  const hourly = resource === 'cpu' ? (amount / 1000) * rates.cpuCoreHourUSD : (amount / GIB) * rates.memoryGiBHourUSD;
  return hourly * HOURS_PER_MONTH;
}

/**
 * One step's share of what the steps together free in each pod; negative for an increase. A pod asks for the larger of
 * its running containers and its init containers, so that can be less than the step gives up.
 */
export function freedBy(step: Step, steps: readonly Step[], pod: PodSpec): number {
  const givenUp = ({ from, to }: Step): number => (from.request ?? 0) - (to.request ?? 0);
  const together = steps.filter(({ resource }) => resource === step.resource);
  const requestOf = (spec: PodSpec): number => podTotal(spec, step.resource).request ?? 0;
  const freed = requestOf(pod) - requestOf(withSizes(pod, sizesAfter(together)));
  const all = sumOf(together, givenUp);
  return all === freed
    ? givenUp(step)
    : (freed * Math.abs(givenUp(step))) / sumOf(together, (one) => Math.abs(givenUp(one)));
}

/** The parts are rounded first, so that every total equals the sum of the figures shown beside it. */
export function savingsOf(cpu: number, memory: number): Savings {
  return { cpu: cents(cpu), memory: cents(memory), total: cents(cents(cpu) + cents(memory)) };
}

export function addSavings(parts: readonly Pick<Savings, ResourceName>[]): Savings {
  return savingsOf(
    sumOf(parts, ({ cpu }) => cpu),
    sumOf(parts, ({ memory }) => memory),
  );
}
