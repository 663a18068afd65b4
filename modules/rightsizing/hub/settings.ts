// The recommender's settings. They are read anew each time, so every replica has the same.
import type { Db } from '../../../db/database.ts';
import { requestChecks } from '../../../db/fleet/readiness/checks.ts';
import { findKeptStrategy, findSettings } from '../../../db/fleet/settings.ts';
import { makeDue } from '../../../db/rightsizing/schedule.ts';
import { listProfilesInUse } from '../../../db/rightsizing/workloads.ts';
import type {
  RecommenderSettings,
  RecommenderSettingsDoc,
  RecommenderSettingsUpdate,
} from '../../../generated/models.ts';
import { EVERYTHING, type Caller } from '../../../platform/domain/caller.ts';
import { saveSettings } from '../../fleet/hub/settings.ts';
import { audited } from '../../identity/hub/audited.ts';
import {
  DEFAULT_RULES,
  formatRecommenderSettings,
  parseRecommenderSettings,
  type RecommenderRules,
} from '../domain/settings.ts';
import { DEFAULT_SETTINGS } from '../domain/sizing/profiles.ts';
import type { RightsizingHub } from './context.ts';

export async function getRecommenderSettings(hub: RightsizingHub): Promise<RecommenderSettingsDoc> {
  const doc = (await findSettings(hub.db, 'recommender')) ?? { version: 0, value: unsavedSettings(hub) };
  return { ...doc, value: await withKeptStrategy(hub.db, doc.value) };
}

export async function putRecommenderSettings(
  hub: RightsizingHub,
  caller: Caller,
  { value, reason }: RecommenderSettingsUpdate,
  ifMatch: string | undefined,
): Promise<RecommenderSettingsDoc> {
  // Written as version 0 is, so that the audit log shows only what differs.
  const tidy = formatRecommenderSettings(parseRecommenderSettings(await withKeptStrategy(hub.db, value)));
  const unsaved = await withKeptStrategy(hub.db, unsavedSettings(hub));
  const doc = await audited(hub.identity, { caller, reason }, async (tx) => {
    const outcome = await saveSettings(tx, 'recommender', { caller, ifMatch, reason, value: tidy, unsaved });
    await makeDue(tx, EVERYTHING);
    // Whether a store has enough history depends on the windows.
    await requestChecks(tx, EVERYTHING);
    return outcome;
  });
  hub.wakeJobs();
  return doc;
}

function unsavedInterval(hub: RightsizingHub): number {
  return hub.options.interval ?? DEFAULT_RULES.interval;
}

function unsavedSettings(hub: RightsizingHub): RecommenderSettings {
  return formatRecommenderSettings({ ...DEFAULT_RULES, interval: unsavedInterval(hub) });
}

/** An upgrade must not change the strategy of a profile that names none, so there the hub's own is written in. */
async function withKeptStrategy(db: Db, settings: RecommenderSettings): Promise<RecommenderSettings> {
  const kept = await findKeptStrategy(db);
  return { ...settings, profiles: settings.profiles.map((one) => ({ ...one, strategy: one.strategy ?? kept })) };
}

export async function readRecommenderRules(hub: RightsizingHub): Promise<RecommenderRules> {
  const saved = await findSettings(hub.db, 'recommender');
  const rules = parseRecommenderSettings(
    await withKeptStrategy(hub.db, saved?.value ?? formatRecommenderSettings(DEFAULT_RULES)),
  );
  return saved ? rules : { ...rules, interval: unsavedInterval(hub) };
}

/** The longest window among the profiles that the cluster's workloads use. */
export async function historyNeeded(hub: RightsizingHub, cluster?: string): Promise<number> {
  const { profiles } = await readRecommenderRules(hub);
  const inUse = cluster === undefined ? [] : await listProfilesInUse(hub.db, EVERYTHING, cluster);
  return Math.max(
    ...(inUse.length > 0 ? inUse : [null]).map((name) => profiles[name ?? DEFAULT_SETTINGS.profile].window),
  );
}
