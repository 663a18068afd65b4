import { getCluster } from '../../../db/fleet/clusters.ts';
import { databaseTime } from '../../../db/database.ts';
import { getTenant, type TenantName } from '../../../db/tenants/tenants.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { gridCovering } from '../../../platform/domain/series.ts';
import type { NamespaceUsage } from '../../rightsizing/domain/sizing/usage-source.ts';
import { adviseOnQuota } from '../domain/advice.ts';
import { amountsOf } from '../domain/budget.ts';
import { tenantScopeOf } from '../domain/rights.ts';
import { DAY, formatTime, MINUTE, parseTime } from '../../../platform/domain/time.ts';
import type { TenantUsage } from '../../../generated/models.ts';
import { orUnavailable } from '../../fleet/hub/datasources/unavailable.ts';
import type { Hub } from '../../../platform/hub/hub.ts';

const WINDOW = 7 * DAY;
const STEP = 5 * MINUTE;

export async function readTenantUsage(
  hub: Hub,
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
    usage = await orUnavailable(async () => {
      const source = await hub.datasources.open(await getCluster(hub.db, caller.scope, cluster), signal);
      return source.readNamespace?.({ namespace, until, grid: gridCovering(from + STEP, until, STEP) });
    });
  }
  const items = adviseOnQuota(amountsOf(spec.resources), usage);
  return { namespace, from: formatTime(from), to: formatTime(until), items };
}
