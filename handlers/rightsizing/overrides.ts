import type { Hub } from '../../platform/hub/hub.ts';
import { deleteOverride, getOverride, putOverride } from '../../modules/rightsizing/hub/policy/overrides.ts';
import type { Reply, Request } from '../contract.ts';

export async function getWorkloadOverride(
  { caller, path }: Request<'getWorkloadOverride'>,
  { db }: Hub,
): Promise<Reply<'getWorkloadOverride'>> {
  const override = await getOverride(db, caller.scope, path.id);
  return { status: 200, body: override, version: override.version };
}

export async function putWorkloadOverride(
  { caller, path, headers, body }: Request<'putWorkloadOverride'>,
  hub: Hub,
): Promise<Reply<'putWorkloadOverride'>> {
  const override = await putOverride(hub.db, caller, { workloadId: path.id, ifMatch: headers['if-match'] }, body);
  hub.wakeRecommender();
  return { status: 200, body: override, version: override.version };
}

export async function deleteWorkloadOverride(
  { caller, path, headers, body }: Request<'deleteWorkloadOverride'>,
  hub: Hub,
): Promise<Reply<'deleteWorkloadOverride'>> {
  await deleteOverride(hub.db, caller, { workloadId: path.id, ifMatch: headers['if-match'] }, body.reason);
  hub.wakeRecommender();
  return { status: 204 };
}
