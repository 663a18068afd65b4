import { getCluster } from '../../db/fleet/clusters.ts';
import * as clusters from '../../db/tenants/clusters.ts';
import type { TenantsHub } from '../../modules/tenants/hub/context.ts';
import { downloadKubeconfig } from '../../modules/tenants/hub/kubeconfig.ts';
import * as tenants from '../../modules/tenants/hub/tenants.ts';
import { readTenantUsage } from '../../modules/tenants/hub/usage.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listAllTenants(
  { caller, query }: Request<'listAllTenants'>,
  { db }: TenantsHub,
): Promise<Reply<'listAllTenants'>> {
  return { status: 200, body: { items: await tenants.listTenants(db, caller, query) } };
}

export async function listTenantClusters(
  { caller }: Request<'listTenantClusters'>,
  { db }: TenantsHub,
): Promise<Reply<'listTenantClusters'>> {
  return { status: 200, body: { items: await clusters.listTenantClusters(db, caller.scope) } };
}

export async function listTenants(
  { caller, path }: Request<'listTenants'>,
  { db }: TenantsHub,
): Promise<Reply<'listTenants'>> {
  await getCluster(db, caller.scope, path.cluster);
  return { status: 200, body: { items: await tenants.listTenants(db, caller, path) } };
}

export async function createTenant(
  { caller, path, body }: Request<'createTenant'>,
  hub: TenantsHub,
): Promise<Reply<'createTenant'>> {
  const tenant = await tenants.createTenant(hub, caller, path.cluster, body);
  return { status: 201, body: tenant, version: tenant.version };
}

export async function getTenant(
  { caller, path }: Request<'getTenant'>,
  { db }: TenantsHub,
): Promise<Reply<'getTenant'>> {
  const tenant = await tenants.getTenant(db, caller, path);
  return { status: 200, body: tenant, version: tenant.version };
}

export async function updateTenant(
  { caller, path, headers, body }: Request<'updateTenant'>,
  hub: TenantsHub,
): Promise<Reply<'updateTenant'>> {
  const tenant = await tenants.updateTenant(hub, caller, { ...path, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: tenant, version: tenant.version };
}

export async function deleteTenant(
  { caller, path, headers, body }: Request<'deleteTenant'>,
  hub: TenantsHub,
): Promise<Reply<'deleteTenant'>> {
  await tenants.deleteTenant(hub, { caller, reason: body.reason }, { ...path, ifMatch: headers['if-match'] });
  return { status: 202 };
}

export async function adoptTenant(
  { caller, path, body }: Request<'adoptTenant'>,
  hub: TenantsHub,
): Promise<Reply<'adoptTenant'>> {
  const tenant = await tenants.adoptTenant(hub, { caller, reason: body.reason }, path);
  return { status: 200, body: tenant, version: tenant.version };
}

export async function getTenantKubeconfig(
  { caller, path }: Request<'getTenantKubeconfig'>,
  hub: TenantsHub,
): Promise<Reply<'getTenantKubeconfig'>> {
  const text = await downloadKubeconfig(hub, caller, path);
  return { status: 200, contentType: 'text/yaml', filename: `${path.name}.kubeconfig`, text };
}

export async function getTenantUsage(
  { caller, path, signal }: Request<'getTenantUsage'>,
  hub: TenantsHub,
): Promise<Reply<'getTenantUsage'>> {
  return { status: 200, body: await readTenantUsage(hub, caller, path, signal) };
}
