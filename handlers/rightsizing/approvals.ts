import { approve } from '../../modules/rightsizing/hub/automation/approvals.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function approveRecommendation(
  { caller, path, body }: Request<'approveRecommendation'>,
  { db }: Hub,
): Promise<Reply<'approveRecommendation'>> {
  return { status: 201, body: await approve(db, caller, path.id, body) };
}
