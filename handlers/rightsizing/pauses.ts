import { narrowToOwnClusters } from '../../db/fleet/team-view.ts';
import { describeAutomation, setAutomation } from '../../modules/rightsizing/hub/automation/pauses.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function getFleetAutomation(
  { caller }: Request<'getFleetAutomation'>,
  { db }: Hub,
): Promise<Reply<'getFleetAutomation'>> {
  const automation = await describeAutomation(db, await narrowToOwnClusters(db, caller.scope));
  return { status: 200, body: automation, version: automation.fleet.version };
}

export async function setFleetAutomation(
  { caller, headers, body }: Request<'setFleetAutomation'>,
  { db }: Hub,
): Promise<Reply<'setFleetAutomation'>> {
  const automation = await setAutomation(db, caller, { ifMatch: headers['if-match'] }, body);
  return { status: 200, body: automation, version: automation.version };
}

export async function setClusterAutomation(
  { caller, path, headers, body }: Request<'setClusterAutomation'>,
  { db }: Hub,
): Promise<Reply<'setClusterAutomation'>> {
  const automation = await setAutomation(db, caller, { cluster: path.cluster, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: automation, version: automation.version };
}
