import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Transaction } from '../../../db/database.ts';
import { endSession, findSession, insertSession, type StoredSession } from '../../../db/identity/sessions.ts';
import { recordLogin } from '../../../db/identity/users.ts';
import { callerOfSession, type Caller, type Cookie, type Session } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { sessionCookie } from '../domain/cookies.ts';
import { hasWayIn } from '../domain/users.ts';
import type { IdentityHub } from './context.ts';
import { hashToken } from './tokens.ts';

export interface SignedIn {
  caller: Caller;
  cookie: Cookie;
}

export function newCookieValue(): string {
  return randomBytes(32).toString('base64url');
}

/** Keeps a cookie's value if it has the form that the hub gives out. */
export function keptOrNew(value = ''): string {
  return /^[\w-]{43}$/.test(value) ? value : newCookieValue();
}

/** For a user that the transaction has locked, so that a change which ends its sessions cannot miss this one. */
export async function startSession(
  tx: Transaction,
  hub: IdentityHub,
  { username, lifetime, refreshToken }: { username: string; lifetime: number; refreshToken?: string },
): Promise<SignedIn> {
  const value = newCookieValue();
  const id = hashToken(value);
  const account = await recordLogin(tx, username);
  const sealedRefreshToken = refreshToken && hub.secrets.seal(refreshToken, refreshTokenContext(id));
  const session = await insertSession(tx, { id, account, lifetime, sealedRefreshToken });
  return { caller: callerOf(session, value), cookie: sessionCookie(value, lifetime) };
}

export function refreshTokenContext(sessionId: string): string {
  return `refresh token of session ${sessionId}`;
}

/** The user is read anew each time, so a change holds at once on every replica. */
export async function findCaller(
  { db, options }: IdentityHub,
  cookie: string | undefined,
): Promise<Caller | undefined> {
  if (!cookie) return undefined;
  const session = await findSession(db, hashToken(cookie));
  return session && hasWayIn(session.account, options) ? callerOf(session, cookie) : undefined;
}

export async function signOut(
  hub: IdentityHub,
  cookie: string | undefined,
  csrfToken: string | undefined,
): Promise<void> {
  const session = (await findCaller(hub, cookie))?.session;
  if (session) requireCsrfToken(session, csrfToken);
  if (cookie) await endSession(hub.db, hashToken(cookie));
}

export function requireCsrfToken({ csrfToken }: Session, given = ''): void {
  if (!timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(csrfToken)))) {
    throw new Problem(403, 'csrf_invalid', 'Send the csrfToken of GET /v1/me in the header X-CSRF-Token.');
  }
}

function callerOf({ id, account, expiresAt }: StoredSession, cookie: string): Caller {
  const csrfToken = createHmac('sha256', cookie).update('csrf').digest('base64url');
  return callerOfSession({ id, user: account.user, csrfToken, expiresAt }, account.subject);
}
