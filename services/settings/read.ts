// The settings in force, for those who apply them. They are read anew each time, so every replica has the same.
import type { Db } from '../../db/database.ts';
import { findSettings } from '../../db/settings/settings.ts';
import { DEFAULT_PRICING } from '../../domain/settings/pricing.ts';
import { DEFAULT_RULES, parseRecommenderSettings, type RecommenderRules } from '../../domain/settings/recommender.ts';
import type { PricingSettings } from '../../generated/models.ts';
import type { Hub } from '../hub.ts';

const startIntervals = new WeakMap<Hub, number>();

/** `--interval`, which holds until the recommender's settings are first saved. */
export function setStartInterval(hub: Hub, interval: number): void {
  startIntervals.set(hub, interval);
}

export function unsavedRules(hub: Hub): RecommenderRules {
  return { ...DEFAULT_RULES, interval: startIntervals.get(hub) ?? DEFAULT_RULES.interval };
}

export async function readRecommenderRules(hub: Hub): Promise<RecommenderRules> {
  const saved = await findSettings(hub.db, 'recommender');
  return saved ? parseRecommenderSettings(saved.value) : unsavedRules(hub);
}

export async function readPricingSettings(db: Db): Promise<PricingSettings> {
  return (await findSettings(db, 'pricing'))?.value ?? DEFAULT_PRICING;
}
