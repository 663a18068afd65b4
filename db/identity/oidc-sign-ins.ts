// Sign-ins that are at the identity provider. The browser may come back to any replica.
import { OIDC_SIGN_IN_TIME } from '../../modules/identity/domain/cookies.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';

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
