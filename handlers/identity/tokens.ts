import * as stored from '../../db/identity/tokens.ts';
import * as tokens from '../../modules/identity/hub/tokens.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function listTokens({ caller, query }: Request<'listTokens'>, { db }: Hub): Promise<Reply<'listTokens'>> {
  return { status: 200, body: { items: await stored.listTokens(db, caller.scope, query) } };
}

export async function createToken(
  { caller, body }: Request<'createToken'>,
  { db }: Hub,
): Promise<Reply<'createToken'>> {
  return { status: 201, body: await tokens.createToken(db, caller, body) };
}

export async function revokeToken(
  { caller, path, body }: Request<'revokeToken'>,
  { db }: Hub,
): Promise<Reply<'revokeToken'>> {
  return { status: 200, body: await tokens.revokeToken(db, caller, path.tokenId, body.reason) };
}
