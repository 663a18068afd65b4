import { liftSuspensions } from '../../../db/identity/suspensions.ts';
import { listTokens, lockTokens, revokeTokens } from '../../../db/identity/tokens.ts';
import type { Transaction } from '../../../db/database.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { audited, type Outcome } from './audited.ts';
import type { IdentityHub } from './context.ts';
import { reinstatementOf } from './suspensions.ts';
import { creationOf, hashToken, issueToken, revocationOf } from './tokens.ts';

export type AdminAccess =
  { token: 'generated'; value: string } | { token: 'configured' | 'configured-but-revoked' | 'existing' };

/** Sees to it that someone can get in: with the configured token, else with a new one when no admin token works. */
export function ensureAdminAccess(hub: IdentityHub, configured: string | undefined): Promise<AdminAccess> {
  const reason = configured ? 'ALLOT_ADMIN_TOKEN was set or changed' : 'The hub had no admin token';
  return audited(hub, { caller: SYSTEM, reason }, async (tx): Promise<Outcome<AdminAccess>> => {
    await lockTokens(tx);
    if (configured) return adopt(tx, configured);
    const admins = await listTokens(tx, EVERYTHING, { role: 'admin', excludeExpired: true });
    if (admins.some(({ suspendedAt }) => !suspendedAt)) return { result: { token: 'existing' }, changes: [] };
    const { token, value } = await issueToken(tx, { role: 'admin', description: 'Generated at start-up' });
    return { result: { token: 'generated', value }, changes: [creationOf(token)] };
  });
}

/**
 * A new value replaces the previous one, so changing the variable rotates the token. A revoked one stays revoked. A
 * suspended one is reinstated: the variable is of today, where the backup is not.
 */
async function adopt(tx: Transaction, value: string): Promise<Outcome<AdminAccess>> {
  const [known] = await listTokens(tx, EVERYTHING, { sha256: hashToken(value), includeRevoked: true });
  if (known && known.role !== 'admin') {
    throw new SetupError(
      `ALLOT_ADMIN_TOKEN holds the value of a token with the role ${known.role}. Choose a new value.`,
    );
  }
  if (known) {
    const reinstated = known.suspendedAt ? await liftSuspensions(tx, [`token:${known.id}`]) : [];
    const token = known.revokedAt ? 'configured-but-revoked' : 'configured';
    return { result: { token }, changes: reinstated.map(reinstatementOf) };
  }

  const replaced = await revokeTokens(tx, EVERYTHING, { fromEnvironment: true });
  const { token } = await issueToken(
    tx,
    { role: 'admin', description: 'From ALLOT_ADMIN_TOKEN', fromEnvironment: true },
    value,
  );
  return { result: { token: 'configured' }, changes: [...replaced.map(revocationOf), creationOf(token)] };
}
