import { listSuspended } from '../../db/identity/suspensions.ts';
import * as stored from '../../db/identity/tokens.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import { reinstate } from '../../modules/identity/hub/suspensions.ts';
import * as tokens from '../../modules/identity/hub/tokens.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listTokens(
  { caller, query }: Request<'listTokens'>,
  { db }: IdentityHub,
): Promise<Reply<'listTokens'>> {
  return { status: 200, body: { items: await stored.listTokens(db, caller.scope, query) } };
}

export async function createToken(
  { caller, body }: Request<'createToken'>,
  hub: IdentityHub,
): Promise<Reply<'createToken'>> {
  return { status: 201, body: await tokens.createToken(hub, caller, body) };
}

export async function revokeToken(
  { caller, path, body }: Request<'revokeToken'>,
  hub: IdentityHub,
): Promise<Reply<'revokeToken'>> {
  return { status: 200, body: await tokens.revokeToken(hub, caller, path.tokenId, body.reason) };
}

export async function listSuspendedCredentials(
  _: Request<'listSuspendedCredentials'>,
  { db }: IdentityHub,
): Promise<Reply<'listSuspendedCredentials'>> {
  return { status: 200, body: { items: await listSuspended(db) } };
}

export async function reinstateCredentials(
  { caller, body }: Request<'reinstateCredentials'>,
  hub: IdentityHub,
): Promise<Reply<'reinstateCredentials'>> {
  return { status: 200, body: { items: await reinstate(hub, caller, body) } };
}
