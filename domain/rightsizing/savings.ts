import type { RecommendationPricing, ResourceName, Savings } from '../../generated/models.ts';
import { sumOf } from '../collections.ts';
import { GIB } from '../quantity.ts';
import { round } from '../rounding.ts';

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
