import type { PricingSettings } from '../../../../generated/models.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import type { Adjustment } from '../../../rightsizing/domain/pricing/rates.ts';
import { invalidSettings } from '../../../rightsizing/domain/settings.ts';
import type { Rates } from '../../../rightsizing/domain/sizing/savings.ts';

export const DEFAULT_PRICING: PricingSettings = { clusters: [] };

export function refuseBadPricing(settings: PricingSettings, registered: readonly string[]): void {
  const { clusters, defaultDiscountPercent } = settings;
  const discounts = [defaultDiscountPercent, ...clusters.map(({ discountPercent }) => discountPercent)];
  if (discounts.some((percent = 0) => percent >= 100)) throw invalidSettings('A discount must be below 100 percent.');
  const names = clusters.map(({ cluster }) => cluster);
  const unknown = names.filter((name) => !registered.includes(name));
  if (unknown.length > 0) {
    const message = `No cluster is registered as ${listSome(unknown)}. Register it, or take it out of value.clusters.`;
    throw new Problem(400, 'unknown_cluster', message);
  }
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw invalidSettings(`value.clusters has ${repeated} twice. Give each cluster one entry.`);
}

/** 0 for the default rates, 1 for the prices of nodes, 2 for what was paid. A step up is worth a new run. */
export function gradeOf(rates: Rates | undefined): number {
  if (rates?.source !== 'metrics') return 0;
  return rates.rateSources?.some(({ source }) => source === 'cur') ? 2 : 1;
}

/** A cluster's own entry replaces the default discount, even if it names none. */
export function adjustmentFor({ clusters, defaultDiscountPercent }: PricingSettings, name: string): Adjustment {
  const own = clusters.find(({ cluster }) => cluster === name);
  return { ...own, discountPercent: (own ? own.discountPercent : defaultDiscountPercent) ?? 0 };
}
