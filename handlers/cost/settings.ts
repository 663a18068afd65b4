import type { CostHub } from '../../modules/cost/hub/context.ts';
import * as settings from '../../modules/cost/hub/pricing/settings.ts';
import { getRecommenderSettings } from '../../modules/rightsizing/hub/settings.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getSettings({ caller }: Request<'getSettings'>, hub: CostHub): Promise<Reply<'getSettings'>> {
  const recommender = await getRecommenderSettings(hub.rightsizing);
  return { status: 200, body: { recommender, pricing: await settings.getPricingSettings(hub, caller.scope) } };
}

export async function getPricingSettings(
  { caller }: Request<'getPricingSettings'>,
  hub: CostHub,
): Promise<Reply<'getPricingSettings'>> {
  const doc = await settings.getPricingSettings(hub, caller.scope);
  return { status: 200, body: doc, version: doc.version };
}

export async function putPricingSettings(
  { caller, headers, body }: Request<'putPricingSettings'>,
  hub: CostHub,
): Promise<Reply<'putPricingSettings'>> {
  const doc = await settings.putPricingSettings(hub, caller, body, headers['if-match']);
  return { status: 200, body: doc, version: doc.version };
}
