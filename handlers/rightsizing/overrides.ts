import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { deleteOverride, getOverride, putOverride } from '../../modules/rightsizing/hub/policy/overrides.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getWorkloadOverride(
  { caller, path }: Request<'getWorkloadOverride'>,
  { db }: RightsizingHub,
): Promise<Reply<'getWorkloadOverride'>> {
  const override = await getOverride(db, caller.scope, path.id);
  return { status: 200, body: override, version: override.version };
}

export async function putWorkloadOverride(
  { caller, path, headers, body }: Request<'putWorkloadOverride'>,
  hub: RightsizingHub,
): Promise<Reply<'putWorkloadOverride'>> {
  const override = await putOverride(hub, caller, { workloadId: path.id, ifMatch: headers['if-match'] }, body);
  hub.wakeJobs();
  return { status: 200, body: override, version: override.version };
}

export async function deleteWorkloadOverride(
  { caller, path, headers, body }: Request<'deleteWorkloadOverride'>,
  hub: RightsizingHub,
): Promise<Reply<'deleteWorkloadOverride'>> {
  await deleteOverride(hub, caller, { workloadId: path.id, ifMatch: headers['if-match'] }, body.reason);
  hub.wakeJobs();
  return { status: 204 };
}
