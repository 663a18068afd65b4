import { listClusterNames } from '../../../../db/fleet/clusters.ts';
import type { Transaction } from '../../../../db/database.ts';
import { makeDue } from '../../../../db/rightsizing/schedule.ts';
import { findSettings, insertSettings, type SavedSettings, type SectionValues } from '../../../../db/fleet/settings.ts';
import { requestChecks } from '../../../../db/fleet/readiness/checks.ts';
import { narrowToOwnClusters } from '../../../../db/fleet/team-view.ts';
import { EVERYTHING, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { DEFAULT_PRICING, refuseBadPricing } from '../../../cost/domain/pricing/settings.ts';
import { formatRecommenderSettings, parseRecommenderSettings } from '../../domain/settings.ts';
import { requireVersion } from '../../../../platform/domain/versions.ts';
import type {
  PricingSettingsDoc,
  PricingSettingsUpdate,
  RecommenderSettingsDoc,
  RecommenderSettingsUpdate,
  SettingsSection,
} from '../../../../generated/models.ts';
import { audited, type Outcome } from '../../../identity/hub/audited.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { pricingRates } from '../../../cost/hub/pricing/rates.ts';
import { unsavedSettings, withKeptStrategy } from './read.ts';

interface Save<Section extends SettingsSection> {
  caller: Caller;
  ifMatch: string | undefined;
  reason: string;
  value: SectionValues[Section];
  /** The value of version 0. */
  unsaved: SectionValues[Section];
}

export async function getRecommenderSettings(hub: Hub): Promise<RecommenderSettingsDoc> {
  const doc = (await findSettings(hub.db, 'recommender')) ?? { version: 0, value: unsavedSettings(hub) };
  return { ...doc, value: await withKeptStrategy(hub.db, doc.value) };
}

/** Entries of removed clusters are left out too, so that what was read can be saved again. */
export async function getPricingSettings(hub: Hub, scope: Scope): Promise<PricingSettingsDoc> {
  const doc: PricingSettingsDoc = (await findSettings(hub.db, 'pricing')) ?? { version: 0, value: DEFAULT_PRICING };
  const visible = new Set(await listClusterNames(hub.db, await narrowToOwnClusters(hub.db, scope)));
  const isVisible = ({ cluster }: { cluster: string }): boolean => visible.has(cluster);
  const rates = await pricingRates(hub, scope);
  return {
    ...doc,
    // It may speak of any cluster's terms.
    reason: scope.teams === 'all' ? doc.reason : undefined,
    value: { ...doc.value, clusters: doc.value.clusters.filter(isVisible) },
    rates: rates && { ...rates, clusters: rates.clusters.filter(isVisible) },
  };
}

export async function putRecommenderSettings(
  hub: Hub,
  caller: Caller,
  { value, reason }: RecommenderSettingsUpdate,
  ifMatch: string | undefined,
): Promise<RecommenderSettingsDoc> {
  // Written as version 0 is, so that the audit log shows only what differs.
  const tidy = formatRecommenderSettings(parseRecommenderSettings(await withKeptStrategy(hub.db, value)));
  const unsaved = await withKeptStrategy(hub.db, unsavedSettings(hub));
  const doc = await audited(hub.db, { caller, reason }, async (tx) => {
    const outcome = await save(tx, 'recommender', { caller, ifMatch, reason, value: tidy, unsaved });
    // Whether a store has enough history depends on the windows.
    await requestChecks(tx, EVERYTHING);
    return outcome;
  });
  hub.wakeRecommender();
  hub.wakeJobs();
  return doc;
}

export async function putPricingSettings(
  hub: Hub,
  caller: Caller,
  { value, reason }: PricingSettingsUpdate,
  ifMatch: string | undefined,
): Promise<PricingSettingsDoc> {
  const doc = await audited(hub.db, { caller, reason }, async (tx) => {
    refuseBadPricing(value, await listClusterNames(tx, caller.scope));
    return save(tx, 'pricing', { caller, ifMatch, reason, value, unsaved: DEFAULT_PRICING });
  });
  hub.wakeRecommender();
  return doc;
}

async function save<Section extends SettingsSection>(
  tx: Transaction,
  section: Section,
  { caller, ifMatch, reason, value, unsaved }: Save<Section>,
): Promise<Outcome<SavedSettings<Section>>> {
  const before = (await findSettings(tx, section)) ?? { version: 0, value: unsaved };
  requireVersion(ifMatch, before.version);
  const version = before.version + 1;
  const after = await insertSettings(tx, section, { version, value, updatedBy: caller.actor, reason });
  if (!after)
    throw new Problem(412, 'version_conflict', 'Someone else has just saved these settings. Read them again.');
  await makeDue(tx, EVERYTHING);
  const target = { type: 'settings', id: section, name: section } as const;
  return {
    result: after,
    changes: [{ action: 'SettingsUpdated', target, version, before: { ...before.value }, after: { ...value } }],
  };
}
