// Google gives a refresh token at a person's first sign-in only, unless it is made to ask for consent each time. So the
// hub keeps that token for later sessions. If it has been revoked, such a session ends at its first renewal.
import type { Transaction } from '../../../db/database.ts';
import { findGrant, keepGrant, type GrantKey } from '../../../db/identity/oidc.ts';
import { UnreadableSecret, type Secrets } from '../../../platform/hub/secrets.ts';

export async function lastingRefreshToken(
  tx: Transaction,
  secrets: Secrets,
  key: GrantKey,
  given: string | undefined,
): Promise<string | undefined> {
  const token = given ?? (await keptToken(tx, secrets, key));
  if (token) await keepGrant(tx, key, secrets.seal(token, grantContext(key)));
  return token;
}

export function grantContext({ issuer, subject }: GrantKey): string {
  return `refresh token of ${subject} at ${issuer}`;
}

async function keptToken(tx: Transaction, secrets: Secrets, key: GrantKey): Promise<string | undefined> {
  const sealed = await findGrant(tx, key);
  try {
    return sealed && secrets.open(sealed, grantContext(key));
  } catch (error) {
    if (error instanceof UnreadableSecret) return undefined;
    throw error;
  }
}
