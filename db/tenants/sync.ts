import type { TenantSpec } from '../../generated/models.ts';
import type { StoredTenant } from '../../modules/tenants/domain/stored.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db, Transaction } from '../database.ts';
import { scoped } from '../sql.ts';
import { readTenants, specColumns, tenantRow, type TenantKey } from './tenants.ts';

export interface SealedKubeconfig {
  sealed: string;
  digest: string;
}

export function listWithTombstones(db: Db, scope: Scope, cluster: string): Promise<StoredTenant[]> {
  return readTenants(scoped(db, 'tenants', scope, { cluster: 'cluster' }).where('tenants.cluster', cluster));
}

/** `spec` is for a tenant that the hub does not manage. */
export async function storeObservation(
  tx: Transaction,
  key: TenantKey,
  { observed, outcome, spec }: Pick<StoredTenant, 'observed' | 'outcome'> & { spec?: TenantSpec },
): Promise<void> {
  await tenantRow(tx, key).update({
    observed: observed ? JSON.stringify(observed) : null,
    outcome: outcome ? JSON.stringify(outcome) : null,
    ...(spec && specColumns(spec)),
  });
}

export async function removeTenant(tx: Transaction, key: TenantKey): Promise<void> {
  await tenantRow(tx, key).delete();
}

export async function storeKubeconfig(db: Db, key: TenantKey, kubeconfig: SealedKubeconfig | undefined): Promise<void> {
  await tenantRow(db, key).update({
    kubeconfig: kubeconfig?.sealed ?? null,
    kubeconfig_digest: kubeconfig?.digest ?? null,
  });
}

export async function findSealedKubeconfig(db: Db, key: TenantKey): Promise<string | undefined> {
  const row = await tenantRow(db, key).first<{ kubeconfig: string | null } | undefined>('kubeconfig');
  return row?.kubeconfig ?? undefined;
}
