import { DAY } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';

/** Google ends a refresh token that has gone unused for six months. */
const KEPT_FOR = 180 * DAY;

export interface GrantKey {
  issuer: string;
  subject: string;
}

export async function keepGrant(db: Db, key: GrantKey, sealed: string): Promise<void> {
  await db('oidc_grants')
    .insert({ ...key, sealed_refresh_token: sealed, expires_at: fromNow(db, KEPT_FOR) })
    .onConflict(['issuer', 'subject'])
    .merge();
}

export async function findGrant(db: Db, key: GrantKey): Promise<string | undefined> {
  return (await db('oidc_grants').where(key).pluck<string[]>('sealed_refresh_token'))[0];
}
