import type { Db } from '../../../../db/database.ts';
import { listClusterNames } from '../../../../db/fleet/clusters.ts';
import { findSettings } from '../../../../db/fleet/settings.ts';
import { narrowToOwnClusters } from '../../../../db/fleet/workloads.ts';
import { makeDue } from '../../../../db/rightsizing/schedule.ts';
import type { PricingSettings, PricingSettingsDoc, PricingSettingsUpdate } from '../../../../generated/models.ts';
import { EVERYTHING, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { saveSettings } from '../../../fleet/hub/settings.ts';
import { audited } from '../../../identity/hub/audited.ts';
import { DEFAULT_PRICING, refuseBadPricing } from '../../domain/pricing/settings.ts';
import type { CostHub } from '../context.ts';
import { pricingRates } from './rates.ts';

export async function readPricingSettings(db: Db): Promise<PricingSettings> {
  return (await findSettings(db, 'pricing'))?.value ?? DEFAULT_PRICING;
}

/** Entries of removed clusters are left out too, so that what was read can be saved again. */
export async function getPricingSettings(hub: CostHub, scope: Scope): Promise<PricingSettingsDoc> {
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

export async function putPricingSettings(
  hub: CostHub,
  caller: Caller,
  { value, reason }: PricingSettingsUpdate,
  ifMatch: string | undefined,
): Promise<PricingSettingsDoc> {
  const doc = await audited(hub.identity, { caller, reason }, async (tx) => {
    refuseBadPricing(value, await listClusterNames(tx, caller.scope));
    const outcome = await saveSettings(tx, 'pricing', { caller, ifMatch, reason, value, unsaved: DEFAULT_PRICING });
    await makeDue(tx, EVERYTHING);
    return outcome;
  });
  hub.wakeJobs();
  return doc;
}
