import type { Transaction } from '../../../db/database.ts';
import { endSessionsOf } from '../../../db/identity/sessions.ts';
import { liftSuspensions } from '../../../db/identity/suspensions.ts';
import { listTokens, lockTokens, revokeTokens } from '../../../db/identity/tokens.ts';
import {
  findAccount,
  hasUsers,
  insertUser,
  lockAccount,
  undeleteUser,
  updateUser,
} from '../../../db/identity/users.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import type { Roles } from '../../../platform/domain/roles.ts';
import { BREAK_GLASS_USER as username, type Account } from '../domain/users.ts';
import { audited, type Outcome } from './audited.ts';
import type { IdentityHub } from './context.ts';
import { generatePassword, hashPassword, verifyPassword } from './passwords.ts';
import { reinstatementOf } from './suspensions.ts';
import { creationOf, hashToken, issueToken, revocationOf } from './tokens.ts';
import { userChange } from './users.ts';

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

export type AdminUser = { password: 'generated'; value: string } | { password: 'configured' | 'unchanged' };

const UNCHANGED: AdminUser = { password: 'unchanged' };
const ADMIN: Roles = { role: 'admin', scope: 'fleet', teamRoles: [] };

/**
 * Creates the user `admin` where there are no users. A configured password is applied once for each new value, and
 * restores that user whatever became of it: this is the way back into a hub.
 */
export async function ensureAdminUser(hub: IdentityHub): Promise<AdminUser> {
  const configured = hub.options.adminPassword;
  if (configured === undefined) return (await hasUsers(hub.db)) ? UNCHANGED : create(hub);

  const account = await findAccount(hub.db, username);
  if (!account) return create(hub, configured);
  if (account.user.source === 'oidc') {
    throw new SetupError(`ALLOT_ADMIN_PASSWORD is set, but ${username} is a user of the identity provider. Unset it.`);
  }
  const applied = account.configuredPasswordHash;
  if (!applied || !(await verifyPassword(hub, configured, applied))) return restore(hub, account, configured);
  // The variable vouches for the password in a backup only if that is still its own.
  const isVouchedFor = account.user.suspendedAt && (await verifyPassword(hub, configured, account.passwordHash));
  return isVouchedFor ? reinstate(hub) : UNCHANGED;
}

function reinstate(hub: IdentityHub): Promise<AdminUser> {
  return audited(hub, { caller: SYSTEM, reason: 'ALLOT_ADMIN_PASSWORD is set' }, async (tx) => ({
    result: UNCHANGED,
    changes: (await liftSuspensions(tx, [`user:${username}`])).map(reinstatementOf),
  }));
}

async function create(hub: IdentityHub, configured?: string): Promise<AdminUser> {
  const value = configured ?? generatePassword();
  const passwordHash = await hashPassword(hub, value);
  const reason = configured ? 'ALLOT_ADMIN_PASSWORD was set' : 'The hub had no users';
  return audited<AdminUser>(hub, { caller: SYSTEM, reason }, async (tx) => {
    const created = await insertUser(tx, SYSTEM.actor, {
      ...ADMIN,
      username,
      displayName: 'Administrator',
      passwordHash,
      configuredPasswordHash: configured && passwordHash,
      mustChangePassword: !configured,
    });
    // Another replica was first.
    if (!created) return { result: UNCHANGED, changes: [] };
    return {
      result: configured ? { password: 'configured' } : { password: 'generated', value },
      changes: [userChange('UserCreated', undefined, created)],
    };
  });
}

async function restore(hub: IdentityHub, seen: Account, password: string): Promise<AdminUser> {
  const passwordHash = await hashPassword(hub, password);
  const fields = { ...ADMIN, passwordHash, configuredPasswordHash: passwordHash, mustChangePassword: false };
  const reason = 'ALLOT_ADMIN_PASSWORD was set or changed';
  return audited<AdminUser>(hub, { caller: SYSTEM, reason }, async (tx) => {
    const before = await lockAccount(tx, { username });
    // Another replica was first.
    if (before?.configuredPasswordHash !== seen.configuredPasswordHash) return { result: UNCHANGED, changes: [] };
    await undeleteUser(tx, username);
    const edit = { actor: SYSTEM.actor, ifMatch: ANY_VERSION } as const;
    const after = await updateUser(tx, username, edit, { ...fields, disabled: false });
    await endSessionsOf(tx, username);
    return { result: { password: 'configured' }, changes: [userChange('PasswordReset', before, after)] };
  });
}
