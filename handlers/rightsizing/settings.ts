import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import * as settings from '../../modules/rightsizing/hub/settings.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getRecommenderSettings(
  _: Request<'getRecommenderSettings'>,
  hub: RightsizingHub,
): Promise<Reply<'getRecommenderSettings'>> {
  const doc = await settings.getRecommenderSettings(hub);
  return { status: 200, body: doc, version: doc.version };
}

export async function putRecommenderSettings(
  { caller, headers, body }: Request<'putRecommenderSettings'>,
  hub: RightsizingHub,
): Promise<Reply<'putRecommenderSettings'>> {
  const doc = await settings.putRecommenderSettings(hub, caller, body, headers['if-match']);
  return { status: 200, body: doc, version: doc.version };
}
