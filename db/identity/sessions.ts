// A session's id is the SHA-256 of its cookie, so a copy of the database signs nobody in.
import { GROUPS_LIFETIME } from '../../modules/identity/domain/limits.ts';
import type { Account } from '../../modules/identity/domain/users.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, written, type Query } from '../sql.ts';
import { toAccount, users, type UserRow } from './users.ts';

export interface StoredSession {
  id: string;
  account: Account;
  expiresAt: string;
  sealedRefreshToken?: string;
}

interface Row extends UserRow {
  sha256: string;
  expires_at: Date;
  sealed_refresh_token: string | null;
}

export async function insertSession(
  tx: Transaction,
  { id, account, lifetime, sealedRefreshToken }: Omit<StoredSession, 'expiresAt'> & { lifetime: number },
): Promise<StoredSession> {
  const row = await written<{ expires_at: Date }>(
    tx('sessions').insert({
      sha256: id,
      username: account.user.username,
      expires_at: fromNow(tx, lifetime),
      sealed_refresh_token: sealedRefreshToken,
      refresh_at: sealedRefreshToken && fromNow(tx, GROUPS_LIFETIME),
    }),
  );
  return { id, account, expiresAt: row.expires_at.toISOString() };
}

export async function findSession(db: Db, id: string): Promise<StoredSession | undefined> {
  return ((await live(db).where({ sha256: id })) as Row[]).map(toSession)[0];
}

/** Takes the session that has waited longest, and puts off its next turn: a refresh token may work only once. */
export async function claimSessionToRefresh(db: Db): Promise<StoredSession | undefined> {
  const due = db('sessions')
    .select('sha256')
    .whereRaw('refresh_at <= now() and expires_at > now()')
    .orderBy('refresh_at')
    .limit(1)
    .forUpdate()
    .skipLocked();
  const [claimed] = await db('sessions')
    .where('sha256', due)
    .update({ refresh_at: fromNow(db, GROUPS_LIFETIME) })
    .returning<{ sha256: string }[]>('sha256');
  return claimed && findSession(db, claimed.sha256);
}

export async function replaceRefreshToken(db: Db, id: string, sealed: string): Promise<void> {
  await db('sessions').where({ sha256: id }).update({ sealed_refresh_token: sealed });
}

export async function endSession(db: Db, id: string): Promise<void> {
  await db('sessions').where({ sha256: id }).delete();
}

export async function endAllSessions(db: Db): Promise<void> {
  await db('sessions').delete();
}

export async function endSessionsOf(db: Db, username: string, { except = '' } = {}): Promise<void> {
  await db('sessions').where({ username }).whereNot({ sha256: except }).delete();
}

function live(db: Db): Query {
  return users(db)
    .join('sessions', 'sessions.username', 'users.username')
    .select('sha256', 'expires_at', 'sealed_refresh_token')
    .whereRaw('expires_at > now()');
}

function toSession(row: Row): StoredSession {
  return {
    id: row.sha256,
    account: toAccount(row),
    expiresAt: row.expires_at.toISOString(),
    sealedRefreshToken: row.sealed_refresh_token ?? undefined,
  };
}
