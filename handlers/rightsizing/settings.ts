import { listSettingsVersions as listVersions } from '../../db/fleet/settings.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import * as settings from '../../modules/rightsizing/hub/settings/settings.ts';
import type { Reply, Request } from '../contract.ts';

export async function getSettings({ caller }: Request<'getSettings'>, hub: Hub): Promise<Reply<'getSettings'>> {
  const recommender = await settings.getRecommenderSettings(hub);
  return { status: 200, body: { recommender, pricing: await settings.getPricingSettings(hub, caller.scope) } };
}

export async function getRecommenderSettings(
  _: Request<'getRecommenderSettings'>,
  hub: Hub,
): Promise<Reply<'getRecommenderSettings'>> {
  const doc = await settings.getRecommenderSettings(hub);
  return { status: 200, body: doc, version: doc.version };
}

export async function putRecommenderSettings(
  { caller, headers, body }: Request<'putRecommenderSettings'>,
  hub: Hub,
): Promise<Reply<'putRecommenderSettings'>> {
  const doc = await settings.putRecommenderSettings(hub, caller, body, headers['if-match']);
  return { status: 200, body: doc, version: doc.version };
}

export async function getPricingSettings(
  { caller }: Request<'getPricingSettings'>,
  hub: Hub,
): Promise<Reply<'getPricingSettings'>> {
  const doc = await settings.getPricingSettings(hub, caller.scope);
  return { status: 200, body: doc, version: doc.version };
}

export async function putPricingSettings(
  { caller, headers, body }: Request<'putPricingSettings'>,
  hub: Hub,
): Promise<Reply<'putPricingSettings'>> {
  const doc = await settings.putPricingSettings(hub, caller, body, headers['if-match']);
  return { status: 200, body: doc, version: doc.version };
}

export async function listSettingsVersions(
  { path, page }: Request<'listSettingsVersions'>,
  { db }: Hub,
): Promise<Reply<'listSettingsVersions'>> {
  return { status: 200, body: await listVersions(db, path.section, page) };
}
