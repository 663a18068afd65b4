import { isFamiliar, makeFamiliar } from '../../../db/identity/attempts.ts';
import { endSessionsOf } from '../../../db/identity/sessions.ts';
import { findAccount, lockAccount, updateUser } from '../../../db/identity/users.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import type { LoginRequest, PasswordChange } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { GUESSES, networkOf, SESSION_LIFETIME } from '../domain/limits.ts';
import { hasWayIn, idpManaged, requireAcceptablePassword, suspended } from '../domain/users.ts';
import { admitsNetwork, forgetGuesses, limitAttempts, limitGuesses } from './attempts.ts';
import { audited } from './audited.ts';
import type { IdentityHub } from './context.ts';
import { hashPassword, verifyPassword } from './passwords.ts';
import { startSession, type SignedIn } from './sessions.ts';
import { hashToken } from './tokens.ts';
import { userChange } from './users.ts';

const REFUSAL =
  'The name or the password is wrong, or the user cannot sign in now. After many wrong passwords, a name is refused ' +
  `for up to ${GUESSES.window / MINUTE} minutes wherever it has not signed in before.`;

export async function signInWithPassword(
  hub: IdentityHub,
  { address, browser }: { address: string; browser?: string },
  input: LoginRequest,
): Promise<SignedIn> {
  const { db, log, options } = hub;
  const username = input.username.trim().toLowerCase();
  const [network, device] = [networkOf(address), browser && `browser ${hashToken(browser)}`];
  // A browser in which the user has signed in is counted on its own, whatever else comes from its address.
  const guesser = device && (await isFamiliar(db, username, device)) ? device : network;
  await limitAttempts(hub, guesser);
  const known = await findAccount(db, username);
  const guess = { username, passwordHash: known?.passwordHash, guesser };
  await limitGuesses(hub, guess);
  // A network that is not admitted gets the same work and the same words, or they would tell where a user has been.
  const isAdmitted = await admitsNetwork(hub, guess);

  if ((await verifyPassword(hub, input.password, known?.passwordHash)) && isAdmitted) {
    const signedIn = await db.transaction(async (tx) => {
      // Read again: while the hash was worked out, the user may have been disabled or given another password.
      const account = await lockAccount(tx, { username });
      if (!account || account.passwordHash !== known?.passwordHash) return undefined;
      if (account.user.suspendedAt && !account.user.disabled) throw suspended('user');
      if (!hasWayIn(account, options)) return undefined;
      await makeFamiliar(tx, username, network);
      if (device) await makeFamiliar(tx, username, device);
      return startSession(tx, hub, { username, lifetime: SESSION_LIFETIME });
    });
    if (signedIn) {
      await forgetGuesses(hub, guess);
      log.info({ username, address }, 'signed in');
      return signedIn;
    }
  }
  // A name that is nobody's may be a password, so it is not logged.
  log.info({ username: known?.user.username, address }, 'sign-in refused');
  throw new Problem(401, 'invalid_credentials', REFUSAL);
}

export async function changeOwnPassword(
  hub: IdentityHub,
  { caller, address }: { caller: Caller; address: string },
  { currentPassword, newPassword }: PasswordChange,
): Promise<void> {
  const { actor, session } = caller;
  const username = actor.name;
  if (session?.user.source === 'oidc') throw idpManaged(username, 'the password');
  requireAcceptablePassword(newPassword);
  await limitAttempts(hub, networkOf(address));

  const wrongPassword = new Problem(401, 'invalid_credentials', 'currentPassword is wrong.');
  const currentHash = (await findAccount(hub.db, username))?.passwordHash;
  const guess = { username, passwordHash: currentHash, guesser: `session ${session?.id ?? ''}` };
  await limitGuesses(hub, guess);
  if (!(await verifyPassword(hub, currentPassword, currentHash))) throw wrongPassword;
  await forgetGuesses(hub, guess);
  if (newPassword === currentPassword) {
    throw new Problem(400, 'invalid_password', 'The new password must differ from the current one.');
  }
  const fields = { passwordHash: await hashPassword(hub, newPassword), mustChangePassword: false };

  await audited(hub, { caller, reason: 'Changed their own password' }, async (tx) => {
    const before = await lockAccount(tx, { username });
    if (!before || before.passwordHash !== currentHash) throw wrongPassword;
    const after = await updateUser(tx, username, { actor, ifMatch: ANY_VERSION }, fields);
    await endSessionsOf(tx, username, { except: session?.id });
    return { result: undefined, changes: [userChange('UserUpdated', before, after)] };
  });
}
