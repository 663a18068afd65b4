import { narrowToOwnClusters } from '../../db/fleet/workloads.ts';
import { approve } from '../../modules/rightsizing/hub/automation/approvals.ts';
import { describeAutomation, setAutomation } from '../../modules/rightsizing/hub/automation/pauses.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function approveRecommendation(
  { caller, path, body }: Request<'approveRecommendation'>,
  hub: RightsizingHub,
): Promise<Reply<'approveRecommendation'>> {
  return { status: 201, body: await approve(hub, caller, path.id, body) };
}

export async function getFleetAutomation(
  { caller }: Request<'getFleetAutomation'>,
  { db }: RightsizingHub,
): Promise<Reply<'getFleetAutomation'>> {
  const automation = await describeAutomation(db, await narrowToOwnClusters(db, caller.scope));
  return { status: 200, body: automation, version: automation.fleet.version };
}

export async function setFleetAutomation(
  { caller, headers, body }: Request<'setFleetAutomation'>,
  hub: RightsizingHub,
): Promise<Reply<'setFleetAutomation'>> {
  const automation = await setAutomation(hub, caller, { ifMatch: headers['if-match'] }, body);
  return { status: 200, body: automation, version: automation.version };
}

export async function setClusterAutomation(
  { caller, path, headers, body }: Request<'setClusterAutomation'>,
  hub: RightsizingHub,
): Promise<Reply<'setClusterAutomation'>> {
  const automation = await setAutomation(hub, caller, { cluster: path.cluster, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: automation, version: automation.version };
}
