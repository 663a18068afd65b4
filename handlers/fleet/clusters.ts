import { inSnapshot } from '../../db/database.ts';
import { getCluster } from '../../db/fleet/clusters.ts';
import * as registration from '../../modules/fleet/hub/clusters/registration.ts';
import { listClusterInfos, toClusterAdmin, withInventory } from '../../modules/fleet/hub/clusters/representation.ts';
import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import { confirmEpoch } from '../../modules/fleet/hub/epoch.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listClusters({ caller }: Request<'listClusters'>, hub: FleetHub): Promise<Reply<'listClusters'>> {
  return {
    status: 200,
    body: { items: await inSnapshot(hub.db, (snapshot) => listClusterInfos(hub, snapshot, caller.scope)) },
  };
}

export async function createCluster(
  { caller, body }: Request<'createCluster'>,
  hub: FleetHub,
): Promise<Reply<'createCluster'>> {
  const created = await registration.createCluster(hub, caller, body);
  return { status: 201, body: created, version: created.cluster.version };
}

export async function getClusterAdmin(
  { caller, path }: Request<'getClusterAdmin'>,
  hub: FleetHub,
): Promise<Reply<'getClusterAdmin'>> {
  const row = await getCluster(hub.db, caller.scope, path.cluster);
  const cluster = await withInventory(hub.db, caller.scope, await toClusterAdmin(hub, hub.db, caller.scope, row));
  return { status: 200, body: cluster, version: cluster.version };
}

export async function updateCluster(
  { caller, path, headers, body }: Request<'updateCluster'>,
  hub: FleetHub,
): Promise<Reply<'updateCluster'>> {
  const cluster = await registration.updateCluster(
    hub,
    caller,
    { name: path.cluster, ifMatch: headers['if-match'] },
    body,
  );
  return { status: 200, body: cluster, version: cluster.version };
}

export async function deleteCluster(
  { caller, path, query, headers, body }: Request<'deleteCluster'>,
  hub: FleetHub,
): Promise<Reply<'deleteCluster'>> {
  const target = { name: path.cluster, ifMatch: headers['if-match'], keepTenants: query.keepTenants };
  await registration.deleteCluster(hub, caller, target, body.reason);
  return { status: 204 };
}

export async function confirmClusterEpoch(
  { caller, path, body }: Request<'confirmClusterEpoch'>,
  hub: FleetHub,
): Promise<Reply<'confirmClusterEpoch'>> {
  await confirmEpoch(hub, caller, path.cluster, body.reason);
  return { status: 204 };
}
