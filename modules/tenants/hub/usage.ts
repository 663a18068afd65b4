import { databaseTime } from '../../../db/database.ts';
import { getCluster } from '../../../db/fleet/clusters.ts';
import { getTenant, type TenantName } from '../../../db/tenants/tenants.ts';
import type { TenantUsage } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { gridCovering } from '../../../platform/domain/series.ts';
import { DAY, formatTime, MINUTE, parseTime } from '../../../platform/domain/time.ts';
import { SAMPLE_DATASOURCE } from '../../fleet/domain/binding.ts';
import { orUnavailable } from '../../fleet/hub/datasources/sources.ts';
import { readNamespaceUsage } from '../adapters/namespace-usage.ts';
import { namespaceUsage } from '../adapters/sample.ts';
import { adviseOnQuota, type NamespaceUsage } from '../domain/advice.ts';
import { amountsOf } from '../domain/budget.ts';
import { tenantScopeOf } from '../domain/rights.ts';
import type { TenantsHub } from './context.ts';

const WINDOW = 7 * DAY;
const STEP = 5 * MINUTE;

export async function readTenantUsage(
  hub: TenantsHub,
  caller: Caller,
  name: TenantName,
  signal: AbortSignal,
): Promise<TenantUsage> {
  const { cluster, spec, observed } = await getTenant(hub.db, tenantScopeOf(caller), name);
  const until = Math.floor(await databaseTime(hub.db));
  const namespace = observed?.status.namespace;
  // What the namespace used before, it used for an earlier tenant of the same name.
  const from = Math.min(Math.max(until - WINDOW, observed ? parseTime(observed.createdAt) : until), until);

  let usage: NamespaceUsage | undefined;
  if (namespace && from + STEP <= until) {
    const request = { namespace, until, grid: gridCovering(from + STEP, until, STEP) };
    const { metrics } = await getCluster(hub.db, caller.scope, cluster);
    usage = await orUnavailable(async () => {
      if (metrics.datasourceId === SAMPLE_DATASOURCE) return namespaceUsage(request);
      return readNamespaceUsage(
        await hub.fleet.datasources.requireClient(metrics.datasourceId),
        metrics,
        request,
        signal,
      );
    });
  }
  const items = adviseOnQuota(amountsOf(spec.resources), usage);
  return { namespace, from: formatTime(from), to: formatTime(until), items };
}
