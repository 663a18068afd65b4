import type { TunnelPlace } from '../../modules/leases/domain/tunnels.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';

export interface StoredAuthority {
  /** Stands for the secrets key that sealed it. */
  keyId: string;
  certificate: string;
  sealedKey: string;
}

const COLUMNS = ['key_id as keyId', 'certificate', 'sealed_key as sealedKey'];

export function listAuthorities(db: Db): Promise<StoredAuthority[]> {
  return db('grpc_authorities').select<StoredAuthority[]>(COLUMNS);
}

/** Returns the one that is stored afterwards: of replicas that start together, the first wins. */
export async function addAuthority(db: Db, authority: StoredAuthority): Promise<StoredAuthority> {
  const [stored] = (await db('grpc_authorities')
    .insert({ key_id: authority.keyId, certificate: authority.certificate, sealed_key: authority.sealedKey })
    .onConflict('key_id')
    .merge(['key_id'])
    .returning(COLUMNS)) as [StoredAuthority];
  return stored;
}

/** The authority in use displaces one that a start with the new key may once have made. */
export async function moveAuthority(db: Db, fromKeyId: string, toKeyId: string): Promise<void> {
  const inUse = db('grpc_authorities').where({ key_id: fromKeyId });
  await db('grpc_authorities').where({ key_id: toKeyId }).whereExists(inUse.clone()).delete();
  await inUse.update({ key_id: toKeyId });
}

const TABLE = 'tunnel_offers';

/** How a Dial on one replica reaches a Listen on another. */
export async function addOffer(db: Db, leaseUid: string, place: TunnelPlace, lifetime: number): Promise<void> {
  await db(TABLE).insert({ ...place, lease_uid: leaseUid, expires_at: fromNow(db, lifetime) });
}

export async function hasOffer(db: Db, tunnel: string): Promise<boolean> {
  return (await db(TABLE).where({ tunnel }).first<object | undefined>('tunnel')) !== undefined;
}

export async function withdrawOffer(db: Db, tunnel: string): Promise<boolean> {
  return (await db(TABLE).where({ tunnel }).delete()) > 0;
}

/** Each offer is taken once. Those that a killed replica left behind go too, whichever lease they were for. */
export async function takeOffers(db: Db, leaseUid: string): Promise<TunnelPlace[]> {
  const rows = await db(TABLE)
    .where({ lease_uid: leaseUid })
    .orWhere('expires_at', '<=', db.fn.now())
    .delete()
    .returning<(TunnelPlace & { isLive: boolean })[]>([
      'tunnel',
      'replica',
      'address',
      db.raw('expires_at > now() as "isLive"'),
    ]);
  return rows.filter(({ isLive }) => isLive).map(({ tunnel, replica, address }) => ({ tunnel, replica, address }));
}
