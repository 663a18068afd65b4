import type { Actor, TenantManager, TenantOutcome, TenantSpec } from '../../generated/models.ts';
import { amountsOf } from '../../modules/tenants/domain/budget.ts';
import { expiryOf } from '../../modules/tenants/domain/requests.ts';
import { teamOf, type TenantScope } from '../../modules/tenants/domain/rights.ts';
import type { Observation, StoredTenant } from '../../modules/tenants/domain/stored.ts';
import { Problem } from '../../platform/domain/problem.ts';
import { clamp } from '../../platform/domain/rounding.ts';
import { END_OF_9999, toDate, toSeconds } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { scoped, whereSet, type Query } from '../sql.ts';
import { deleteVersioned, updateVersioned, type Edit, type VersionedRow } from '../versioned.ts';
import { toAmountColumns } from './amounts.ts';

export type TenantName = Pick<StoredTenant, 'cluster' | 'name'>;
export type TenantKey = Pick<StoredTenant, 'cluster' | 'name' | 'uid'>;

export interface TenantFilter {
  cluster?: string | readonly string[];
  name?: string;
  team?: string | readonly string[];
  managedBy?: TenantManager;
}

/** The tombstone of a tenant that is not in its cluster is only for the agent. */
export const EXISTS = '(tenants.deleted_at is null or tenants.observed is not null)';

interface Row extends VersionedRow, TenantKey {
  managed_by: TenantManager;
  spec: TenantSpec;
  observed: Observation | null;
  outcome: TenantOutcome | null;
  kubeconfig_digest: string | null;
  reported_at: Date | null;
}

const COLUMNS = 'cluster name uid managed_by spec observed outcome kubeconfig_digest version created_at deleted_at'
  .split(' ')
  .map((column) => `tenants.${column}`);

export function tenantRow(db: Db, { cluster, name, uid }: TenantKey): Query {
  return db('tenants').where({ cluster, name, uid });
}

/** Where a tenant made through the hub and one made with kubectl ask for the same name, the hub's comes first. */
export async function readTenants(query: Query): Promise<StoredTenant[]> {
  const rows = await query
    .leftJoin('tenant_clusters', 'tenant_clusters.cluster', 'tenants.cluster')
    .orderByRaw(`tenants.cluster, name, managed_by <> 'hub', created_at desc`)
    .select<Row[]>(...COLUMNS, 'reported_at');
  return rows.map((row) => ({
    cluster: row.cluster,
    name: row.name,
    uid: row.uid,
    managedBy: row.managed_by,
    spec: row.spec,
    version: row.version,
    createdAt: toSeconds(row.created_at),
    deletedAt: row.deleted_at ? toSeconds(row.deleted_at) : undefined,
    observed: row.observed ?? undefined,
    outcome: row.outcome ?? undefined,
    kubeconfigDigest: row.kubeconfig_digest ?? undefined,
    reportedAt: row.reported_at ? toSeconds(row.reported_at) : undefined,
  }));
}

export function listTenants(db: Db, scope: TenantScope, filter: TenantFilter): Promise<StoredTenant[]> {
  const { teams, owner } = scope;
  const query = scoped(db, 'tenants', scope, { cluster: 'cluster' }).whereRaw(EXISTS);
  if (teams !== 'all') {
    query.where((either) => {
      either.whereIn('team', teams);
      if (owner) either.orWhereRaw('lower(owner collate "C") = ?', [owner.username]);
      if (owner?.subject) either.orWhere({ managed_by: 'cluster', owner: owner.subject });
    });
  }
  const { cluster, name, team, managedBy } = filter;
  return readTenants(whereSet(query, { 'tenants.cluster': cluster, name, team, managed_by: managedBy }));
}

export async function getTenant(db: Db, scope: TenantScope, { cluster, name }: TenantName): Promise<StoredTenant> {
  const [tenant] = await listTenants(db, scope, { cluster, name });
  if (tenant) return tenant;
  throw new Problem(404, 'not_found', `There is no tenant ${name} in ${cluster} among those that the caller may see.`);
}

export async function countTenants(db: Db, cluster: string): Promise<number> {
  const counted = db('tenants').where({ cluster }).whereRaw(EXISTS);
  return (await counted.first<{ count: number }>(db.raw('count(*)::int as count'))).count;
}

export async function insertTenant(
  tx: Transaction,
  actor: Actor,
  { cluster, name, uid, managedBy, spec, createdAt }: Omit<StoredTenant, 'version'>,
): Promise<void> {
  const stamp = { created_at: toDate(createdAt), updated_by: JSON.stringify(actor) };
  await tx('tenants').insert({ cluster, name, uid, managed_by: managedBy, ...specColumns(spec), ...stamp });
}

/** From then on the hub manages it, if it did not before. */
export async function reviseTenant(tx: Transaction, key: TenantKey, edit: Edit, spec: TenantSpec): Promise<void> {
  await updateVersioned(tenantRow(tx, key), edit, { ...specColumns(spec), managed_by: 'hub' });
}

export async function markTenantDeleted(tx: Transaction, key: TenantKey, edit: Edit): Promise<void> {
  await deleteVersioned(tenantRow(tx, key), edit);
}

export function specColumns(spec: TenantSpec): Record<string, unknown> {
  const expiry = expiryOf(spec);
  return {
    spec: JSON.stringify(spec),
    owner: spec.owner,
    team: teamOf(spec),
    ...toAmountColumns(amountsOf(spec.resources)),
    expires_at: expiry === undefined ? null : toDate(clamp(expiry, 0, END_OF_9999)),
  };
}
