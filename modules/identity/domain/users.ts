import type { User } from '../../../generated/models.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import type { Roles } from '../../../platform/domain/roles.ts';

/** Created on the first start, and the one way in that does not depend on an identity provider. */
export const BREAK_GLASS_USER = 'admin';

const LOCAL_NAME = /^[a-z0-9][a-z0-9._-]{1,62}$/;
const SHORTEST_PASSWORD = 8;
/** bcrypt ignores whatever follows. */
const MAX_PASSWORD_BYTES = 72;

/** A user with what the API never shows. */
export interface Account {
  user: User & Roles;
  passwordHash?: string;
  configuredPasswordHash?: string;
  issuer?: string;
  subject?: string;
}

export interface SignInMethods {
  localSignIn?: boolean;
  oidc?: { issuer: string };
}

export const PASSWORD_RULE = `at least ${SHORTEST_PASSWORD} characters and at most ${MAX_PASSWORD_BYTES} bytes of UTF-8`;

export function mayHavePassword(username: string, { localSignIn = true }: SignInMethods): boolean {
  return localSignIn || username === BREAK_GLASS_USER;
}

/** A lock is left out: it passes, and it must not end the sessions of someone whose name is being guessed at. */
export function hasWayIn({ user, issuer }: Account, methods: SignInMethods): boolean {
  if (user.disabled || user.deletedAt || user.suspendedAt) return false;
  return issuer === undefined ? mayHavePassword(user.username, methods) : issuer === methods.oidc?.issuer;
}

/** `admins` are all of them before the change. One who cannot sign in does not count. */
export function requireAdminLeft(admins: readonly Account[], changed: Account, methods: SignInMethods): void {
  const counts = (account: Account): boolean => account.user.role === 'admin' && hasWayIn(account, methods);
  const [first, ...others] = admins.filter(counts);
  const { username } = changed.user;
  if (first?.user.username === username && others.length === 0 && !counts(changed)) {
    throw new Problem(409, 'last_admin', `${username} is the last admin who can sign in. Make another admin first.`);
  }
}

export function requireLocalName(username: string): void {
  if (LOCAL_NAME.test(username)) return;
  const message = 'The name of a local user has at most 63 characters and no @ or +, for example "alice".';
  throw new Problem(400, 'invalid_username', message);
}

export function isAcceptablePassword(password: string): boolean {
  return password.length >= SHORTEST_PASSWORD && new TextEncoder().encode(password).length <= MAX_PASSWORD_BYTES;
}

export function requireAcceptablePassword(password: string): void {
  if (!isAcceptablePassword(password)) throw new Problem(400, 'invalid_password', `A password has ${PASSWORD_RULE}.`);
}

export function idpManaged(username: string, what: string): Problem {
  return new Problem(409, 'idp_managed', `${username} signs in with the identity provider. Change ${what} there.`);
}

/** Only for a caller who has shown the credential. */
export function suspended(what: 'token' | 'user'): Problem {
  const message =
    `The ${what} is suspended, because the hub was restored from a backup. ` +
    'An admin can review and reinstate it, with "allot suspended" or on the Access page.';
  return new Problem(401, 'credential_suspended', message);
}
