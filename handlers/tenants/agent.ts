import { awaitTenantConfig } from '../../modules/tenants/hub/config.ts';
import type { TenantsHub } from '../../modules/tenants/hub/context.ts';
import { ingestTenants } from '../../modules/tenants/hub/reports.ts';
import { isNotModified } from '../../platform/domain/versions.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getTenantConfig(
  { caller, path, query, headers, signal }: Request<'getTenantConfig'>,
  hub: TenantsHub,
): Promise<Reply<'getTenantConfig'>> {
  const ifNoneMatch = headers['if-none-match'];
  const config = await awaitTenantConfig(hub, caller.scope, {
    cluster: path.cluster,
    ifNoneMatch,
    wait: query.wait,
    signal,
  });
  const { version } = config;
  return isNotModified(ifNoneMatch, version) ? { status: 304, version } : { status: 200, body: config, version };
}

export async function reportTenants(
  { caller, path, body }: Request<'reportTenants'>,
  hub: TenantsHub,
): Promise<Reply<'reportTenants'>> {
  return { status: 200, body: await ingestTenants(hub, caller, path.cluster, body) };
}
