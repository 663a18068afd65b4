import { getCluster } from '../../db/fleet/clusters.ts';
import { inSnapshot } from '../../db/database.ts';
import * as registration from '../../modules/fleet/hub/clusters/registration.ts';
import { listClusterInfos, toClusterAdmin, withInventory } from '../../modules/fleet/hub/clusters/representation.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function listClusters({ caller }: Request<'listClusters'>, { db }: Hub): Promise<Reply<'listClusters'>> {
  return { status: 200, body: { items: await inSnapshot(db, (snapshot) => listClusterInfos(snapshot, caller.scope)) } };
}

export async function createCluster(
  { caller, body }: Request<'createCluster'>,
  hub: Hub,
): Promise<Reply<'createCluster'>> {
  const created = await registration.createCluster(hub, caller, body);
  return { status: 201, body: created, version: created.cluster.version };
}

export async function getClusterAdmin(
  { caller, path }: Request<'getClusterAdmin'>,
  { db }: Hub,
): Promise<Reply<'getClusterAdmin'>> {
  const row = await getCluster(db, caller.scope, path.cluster);
  const cluster = await withInventory(db, caller.scope, await toClusterAdmin(db, caller.scope, row));
  return { status: 200, body: cluster, version: cluster.version };
}

export async function updateCluster(
  { caller, path, headers, body }: Request<'updateCluster'>,
  hub: Hub,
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
  hub: Hub,
): Promise<Reply<'deleteCluster'>> {
  const target = { name: path.cluster, ifMatch: headers['if-match'], keepTenants: query.keepTenants };
  await registration.deleteCluster(hub, caller, target, body.reason);
  return { status: 204 };
}
