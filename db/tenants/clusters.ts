import type { TenantCluster } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { clusterNotFound, holdCluster } from '../fleet/clusters.ts';
import { scoped } from '../sql.ts';

/** Writers of one cluster's tenants take turns. Take it before a team's or a budget's lock. */
export async function lockTenantsOf(tx: Transaction, scope: Scope, cluster: string): Promise<void> {
  if (!(await holdCluster(tx, scope, cluster))) throw clusterNotFound(cluster);
  await tx('tenant_clusters').insert({ cluster }).onConflict('cluster').merge();
}

export async function recordTenantReport(tx: Transaction, cluster: string): Promise<void> {
  await tx('tenant_clusters').where({ cluster }).update({ reported_at: tx.fn.now() });
}

export async function listTenantClusters(db: Db, scope: Scope): Promise<TenantCluster[]> {
  const rows = await scoped(db, 'tenant_clusters', scope, { cluster: 'cluster' })
    .whereNotNull('reported_at')
    .orderBy('cluster')
    .select<{ cluster: string; reported_at: Date }[]>();
  return rows.map((row) => ({ name: row.cluster, reportedAt: row.reported_at.toISOString() }));
}

/** Tombstones go too. The history stays. */
export async function forgetTenantsOf(tx: Transaction, cluster: string): Promise<void> {
  await tx('tenants').where({ cluster }).delete();
  await tx('tenant_clusters').where({ cluster }).delete();
}
