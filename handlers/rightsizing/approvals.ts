import { approve } from '../../modules/rightsizing/hub/automation/approvals.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function approveRecommendation(
  { caller, path, body }: Request<'approveRecommendation'>,
  hub: RightsizingHub,
): Promise<Reply<'approveRecommendation'>> {
  return { status: 201, body: await approve(hub, caller, path.id, body) };
}
