import type { StoredTenant } from '../../modules/tenants/domain/stored.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, whereSet, type Query } from '../sql.ts';
import { readTenants, tenantRow, type TenantKey } from './tenants.ts';

const UNWARNED = 'warned_of is distinct from expires_at';

/** An orphan never expires: the controller leaves that to a hub. */
function expiring(db: Db, cluster?: string): Query {
  const query: Query = db('tenants')
    .whereNull('deleted_at')
    .whereNotNull('expires_at')
    .whereNot('managed_by', 'nobody');
  return whereSet(query, { 'tenants.cluster': cluster });
}

export function listUnwarned(db: Db, ahead: number, cluster?: string): Promise<StoredTenant[]> {
  return readTenants(expiring(db, cluster).whereRaw(UNWARNED).where('expires_at', '<=', fromNow(db, ahead)));
}

export async function markWarned(tx: Transaction, key: TenantKey): Promise<void> {
  await tenantRow(tx, key).update({ warned_of: tx.ref('expires_at') });
}

/** A restored database may have missed an extension, so a tenant waits until its agent follows this epoch. */
export function listExpired(db: Db, cluster?: string): Promise<StoredTenant[]> {
  return readTenants(
    expiring(db, cluster)
      .where({ managed_by: 'hub' })
      .whereRaw('expires_at <= now()')
      .whereRaw(`(observed is null or observed ->> 'epoch' = (select id::text from epoch))`),
  );
}

/** Seconds until the next warning or expiry. */
export async function timeToNextExpiryStep(db: Db, ahead: number): Promise<number | undefined> {
  const left = `extract(epoch from expires_at - now()) - case when ${UNWARNED} then ?::float8 else 0 end`;
  const { seconds } = await expiring(db)
    .whereRaw('expires_at > now()')
    .first<{ seconds: number | null }>(db.raw(`min(${left})::float8 as seconds`, [ahead]));
  return seconds ?? undefined;
}
