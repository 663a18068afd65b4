import type { TokenInfo, TokenRole } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { MINUTE, toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import type { Expiry } from '../retention.ts';
import { fromNow, optionalTime, scoped, whereSet, written, type Query } from '../sql.ts';

export interface NewToken extends Pick<TokenInfo, 'role' | 'cluster' | 'namespace' | 'description' | 'createdBy'> {
  sha256: string;
  expiresAt?: number;
  fromEnvironment?: boolean;
}

export interface TokenFilter {
  id?: string;
  cluster?: string;
  namespace?: string;
  role?: TokenRole;
  sha256?: string;
  fromEnvironment?: boolean;
  includeRevoked?: boolean;
  excludeExpired?: boolean;
}

interface Row {
  id: number;
  role: TokenRole;
  cluster: string | null;
  namespace: string | null;
  description: string;
  created_at: Date;
  created_by: string | null;
  expires_at: Date | null;
  last_used_at: Date | null;
  revoked_at: Date | null;
  suspended_at: Date | null;
}

export async function insertToken(tx: Transaction, token: NewToken): Promise<TokenInfo> {
  const row = await written<Row>(
    tx('api_tokens').insert({
      sha256: token.sha256,
      role: token.role,
      cluster: token.cluster,
      namespace: token.namespace,
      description: token.description,
      from_environment: token.fromEnvironment,
      created_by: token.createdBy,
      expires_at: token.expiresAt === undefined ? null : toDate(token.expiresAt),
    }),
  );
  return toTokenInfo(row);
}

/** Newest first. */
export async function listTokens(db: Db, scope: Scope, filter: TokenFilter): Promise<TokenInfo[]> {
  const rows = (await matching(db, scope, filter).orderBy('id', 'desc')) as Row[];
  return rows.map(toTokenInfo);
}

/** Returns those that were not revoked already. */
export async function revokeTokens(tx: Transaction, scope: Scope, filter: TokenFilter): Promise<TokenInfo[]> {
  const rows = await matching(tx, scope, { ...filter, includeRevoked: false })
    .update({ revoked_at: tx.fn.now(), suspended_at: null })
    .returning<Row[]>('*');
  return rows.map(toTokenInfo);
}

/** Makes replicas that start together set up tokens one after the other. */
export async function lockTokens(tx: Transaction): Promise<void> {
  await tx.raw('lock table api_tokens in share row exclusive mode');
}

/** Finds the token that a request presents, and notes its use at most once a minute. */
export async function useToken(db: Db, sha256: string): Promise<TokenInfo | undefined> {
  const row = await unexpired(db('api_tokens').where({ sha256 }).whereNull('revoked_at')).first<
    (Row & { noted: boolean | null }) | undefined
  >('*', db.raw('last_used_at > ? as noted', [fromNow(db, -MINUTE)]));
  if (row && !row.noted && !row.suspended_at)
    await db('api_tokens').where({ id: row.id }).update({ last_used_at: db.fn.now() });
  return row && toTokenInfo(row);
}

function matching(db: Db, scope: Scope, filter: TokenFilter): Query {
  const { id, cluster, namespace, role, sha256 } = filter;
  const query = whereSet(scoped(db, 'api_tokens', scope, { cluster: 'cluster' }), { cluster, namespace, role, sha256 });
  if (id !== undefined) query.whereRaw('id = ?::bigint', [id]);
  if (filter.fromEnvironment) query.where({ from_environment: true });
  if (!filter.includeRevoked) query.whereNull('revoked_at');
  return filter.excludeExpired ? unexpired(query) : query;
}

function unexpired(query: Query): Query {
  return query.whereRaw('(expires_at is null or expires_at > now())');
}

function toTokenInfo(row: Row): TokenInfo {
  return {
    id: String(row.id),
    role: row.role,
    cluster: row.cluster ?? undefined,
    namespace: row.namespace ?? undefined,
    description: row.description,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by ?? undefined,
    expiresAt: optionalTime(row.expires_at),
    lastUsedAt: optionalTime(row.last_used_at),
    revokedAt: optionalTime(row.revoked_at),
    suspendedAt: optionalTime(row.suspended_at),
  };
}

export function oldTokens(db: Db, keepFor: number): Expiry {
  return {
    table: 'api_tokens',
    column: db.raw('coalesce(revoked_at, expires_at)'),
    keepFor,
    // One that comes from the environment or a file would be taken for new at the next start, and work again.
    only: (query) => query.whereNotNull('created_by'),
  };
}
