import { OIDC_SIGN_IN_TIME } from '../../modules/identity/domain/cookies.ts';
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

/** One that is at the identity provider. The browser may come back to any replica. */
export async function insertSignIn(db: Db, sha256: string, sealed: string): Promise<void> {
  await db('oidc_sign_ins').insert({ sha256, sealed, expires_at: fromNow(db, OIDC_SIGN_IN_TIME) });
}

/** Each can be taken once. */
export async function takeSignIn(db: Db, sha256: string): Promise<string | undefined> {
  const [row] = await db('oidc_sign_ins')
    .where({ sha256 })
    .whereRaw('expires_at > now()')
    .delete()
    .returning<{ sealed: string }[]>('sealed');
  return row?.sealed;
}
