// How a Dial on one replica reaches a Listen on another.
import type { TunnelPlace } from '../../../modules/leases/domain/tunnels.ts';
import type { Db } from '../../database.ts';
import { fromNow } from '../../sql.ts';

const TABLE = 'tunnel_offers';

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
