// The settings in force, for those who apply them. They are read anew each time, so every replica has the same.
import type { Db } from '../../../../db/database.ts';
import { findKeptStrategy, findSettings } from '../../../../db/fleet/settings.ts';
import { DEFAULT_PRICING } from '../../../cost/domain/pricing/settings.ts';
import {
  DEFAULT_RULES,
  formatRecommenderSettings,
  parseRecommenderSettings,
  type RecommenderRules,
} from '../../domain/settings.ts';
import type { PricingSettings, RecommenderSettings } from '../../../../generated/models.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';

const startIntervals = new WeakMap<Hub, number>();

/** `--interval`, which holds until the recommender's settings are first saved. */
export function setStartInterval(hub: Hub, interval: number): void {
  startIntervals.set(hub, interval);
}

function unsavedInterval(hub: Hub): number {
  return startIntervals.get(hub) ?? DEFAULT_RULES.interval;
}

export function unsavedSettings(hub: Hub): RecommenderSettings {
  return formatRecommenderSettings({ ...DEFAULT_RULES, interval: unsavedInterval(hub) });
}

/** An upgrade must not change the strategy of a profile that names none, so there the hub's own is written in. */
export async function withKeptStrategy(db: Db, settings: RecommenderSettings): Promise<RecommenderSettings> {
  const kept = await findKeptStrategy(db);
  return { ...settings, profiles: settings.profiles.map((one) => ({ ...one, strategy: one.strategy ?? kept })) };
}

export async function readRecommenderRules(hub: Hub): Promise<RecommenderRules> {
  const saved = await findSettings(hub.db, 'recommender');
  const rules = parseRecommenderSettings(
    await withKeptStrategy(hub.db, saved?.value ?? formatRecommenderSettings(DEFAULT_RULES)),
  );
  return saved ? rules : { ...rules, interval: unsavedInterval(hub) };
}

export async function readPricingSettings(db: Db): Promise<PricingSettings> {
  return (await findSettings(db, 'pricing'))?.value ?? DEFAULT_PRICING;
}
