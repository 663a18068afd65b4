import { endSessionsOf } from '../../db/access/sessions.ts';
import { findAccount, lockAccount, recordFailedLogin, updateUser } from '../../db/access/users.ts';
import { ANY_VERSION } from '../../db/versioned.ts';
import type { Caller } from '../../domain/access/caller.ts';
import { LOCKOUT, SESSION_LIFETIME } from '../../domain/access/limits.ts';
import { hasWayIn, idpManaged, requireAcceptablePassword } from '../../domain/access/users.ts';
import { Problem } from '../../domain/problem.ts';
import { MINUTE } from '../../domain/time.ts';
import type { LoginRequest, PasswordChange } from '../../generated/models.ts';
import { audited } from '../audit/audited.ts';
import type { Hub } from '../hub.ts';
import { limitAttempts } from './attempts.ts';
import { hashPassword, verifyPassword } from './passwords.ts';
import { startSession, type SignedIn } from './sessions.ts';
import { userChange } from './users.ts';

const REFUSAL =
  'The name or the password is wrong, or the user cannot sign in now. ' +
  `${LOCKOUT.failures} wrong passwords in a row lock a user for ${LOCKOUT.duration / MINUTE} minutes.`;

export async function signInWithPassword(hub: Hub, address: string, input: LoginRequest): Promise<SignedIn> {
  const { db, log, options } = hub;
  const username = input.username.trim().toLowerCase();
  await limitAttempts(hub, address, username);
  const known = await findAccount(db, username);

  if (await verifyPassword(hub, input.password, known?.passwordHash)) {
    const signedIn = await db.transaction(async (tx) => {
      // Read again: while the hash was worked out, the user may have been locked or given another password.
      const account = await lockAccount(tx, { username });
      if (!account || account.passwordHash !== known?.passwordHash) return undefined;
      if (account.user.lockedUntil || !hasWayIn(account, options.access ?? {})) return undefined;
      return startSession(tx, hub, { username, lifetime: SESSION_LIFETIME });
    });
    if (signedIn) {
      log.info({ username, address }, 'signed in');
      return signedIn;
    }
  } else if (await recordFailedLogin(db, username)) {
    log.warn({ username, address }, 'user locked after wrong passwords');
  }
  // A name that is nobody's may be a password, so it is not logged.
  log.info({ username: known?.user.username, address }, 'sign-in refused');
  throw new Problem(401, 'invalid_credentials', REFUSAL);
}

export async function changeOwnPassword(
  hub: Hub,
  { caller, address }: { caller: Caller; address: string },
  { currentPassword, newPassword }: PasswordChange,
): Promise<void> {
  const { actor, session } = caller;
  const username = actor.name;
  if (session?.user.source === 'oidc') throw idpManaged(username, 'the password');
  requireAcceptablePassword(newPassword);
  await limitAttempts(hub, address, username);

  const wrongPassword = new Problem(401, 'invalid_credentials', 'currentPassword is wrong.');
  const currentHash = (await findAccount(hub.db, username))?.passwordHash;
  if (!(await verifyPassword(hub, currentPassword, currentHash))) throw wrongPassword;
  if (newPassword === currentPassword) {
    throw new Problem(400, 'invalid_password', 'The new password must differ from the current one.');
  }
  const fields = { passwordHash: await hashPassword(hub, newPassword), mustChangePassword: false };

  await audited(hub.db, { caller, reason: 'Changed their own password' }, async (tx) => {
    const before = await lockAccount(tx, { username });
    if (!before || before.passwordHash !== currentHash) throw wrongPassword;
    const after = await updateUser(tx, username, { actor, ifMatch: ANY_VERSION }, fields);
    await endSessionsOf(tx, username, { except: session?.id });
    return { result: undefined, changes: [userChange('UserUpdated', before, after)] };
  });
}
