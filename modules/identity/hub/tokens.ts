import { randomBytes } from 'node:crypto';
import { databaseTime, type Transaction } from '../../../db/database.ts';
import { insertToken, listTokens, revokeTokens, useToken, type NewToken } from '../../../db/identity/tokens.ts';
import type { ConfigTarget, TokenCreate, TokenCreated, TokenInfo } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { callerOfToken, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireTime } from '../../../platform/domain/time-range.ts';
import { ADMIN_TOKEN_LIFETIME } from '../domain/limits.ts';
import { suspended } from '../domain/users.ts';
import { audited } from './audited.ts';
import type { Change, IdentityHub } from './context.ts';

const TOKEN_PREFIX = 'ro-';

export function hashToken(value: string): string {
  return sha256Of(value);
}

export async function authenticate(hub: IdentityHub, authorization: string | undefined): Promise<Caller> {
  const value = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
  if (!value)
    throw new Problem(401, 'unauthorized', 'Send an API token in the header "Authorization: Bearer <token>".');
  const sha256 = hashToken(value);
  const token = await useToken(hub.db, sha256);
  if (token?.suspendedAt) throw suspended('token');
  const caller = token ? callerOfToken(token) : (await hub.extensions.run('findCaller', hub.db, sha256)).find(Boolean);
  if (!caller)
    throw new Problem(401, 'invalid_token', 'The token is unknown, expired or revoked. Ask an admin for a new one.');
  if (token?.role === 'agent') await hub.extensions.run('onAgentSeen', hub.db, caller.scope);
  return caller;
}

export async function issueToken(
  tx: Transaction,
  token: Omit<NewToken, 'sha256'>,
  value = newValue(),
): Promise<TokenCreated> {
  return { token: await insertToken(tx, { ...token, sha256: hashToken(value) }), value };
}

export function createToken(hub: IdentityHub, caller: Caller, input: TokenCreate): Promise<TokenCreated> {
  const { role, cluster, namespace, description, neverExpires, reason } = input;
  if ((role === 'agent') !== (cluster !== undefined)) {
    throw new Problem(400, 'invalid_cluster', 'Give a cluster for an agent token, and for no other role.');
  }
  if ((role === 'coordination') !== (namespace !== undefined)) {
    throw new Problem(400, 'invalid_namespace', 'Give a namespace for a coordination token, and for no other role.');
  }
  const wanted = input.expiresAt === undefined ? undefined : requireTime(input.expiresAt, 'invalid_expiry');
  if (wanted !== undefined && neverExpires) {
    throw new Problem(400, 'invalid_expiry', 'Give either expiresAt or neverExpires.');
  }

  return audited(hub, { caller, reason }, async (tx) => {
    const now = await databaseTime(tx);
    const expiresAt = wanted ?? (role === 'admin' && !neverExpires ? now + ADMIN_TOKEN_LIFETIME : undefined);
    if (expiresAt !== undefined && expiresAt <= now) {
      throw new Problem(
        400,
        'invalid_expiry',
        'expiresAt must be in the future. For no expiry, give neverExpires instead.',
      );
    }
    if (cluster !== undefined && !(await hub.extensions.one('holdCluster')(tx, caller.scope, cluster))) {
      throw new Problem(400, 'unknown_cluster', `No cluster is registered as ${cluster}. Register it first.`);
    }
    const createdBy = caller.actor.name;
    const created = await issueToken(tx, { role, cluster, namespace, description, expiresAt, createdBy });
    return { result: created, changes: [creationOf(created.token)] };
  });
}

export function revokeToken(hub: IdentityHub, caller: Caller, id: string, reason: string): Promise<TokenInfo> {
  return audited(hub, { caller, reason }, async (tx) => {
    const revoked = await revokeTokens(tx, caller.scope, { id });
    const [token] = await listTokens(tx, caller.scope, { id, includeRevoked: true });
    if (!token) throw new Problem(404, 'not_found', `There is no token ${id}. GET /v1/admin/tokens lists them.`);
    return { result: token, changes: revoked.map(revocationOf) };
  });
}

export function creationOf(token: TokenInfo): Change {
  return { action: 'TokenCreated', target: targetOf(token), after: token };
}

export function revocationOf(token: TokenInfo): Change {
  return { action: 'TokenRevoked', target: targetOf(token), before: { ...token, revokedAt: undefined }, after: token };
}

function targetOf({ id, description, cluster }: TokenInfo): ConfigTarget {
  return { type: 'token', id, name: description, cluster };
}

function newValue(): string {
  return TOKEN_PREFIX + randomBytes(32).toString('base64url');
}
