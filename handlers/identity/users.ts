import * as stored from '../../db/identity/users.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import * as users from '../../modules/identity/hub/users.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listUsers({ query }: Request<'listUsers'>, { db }: IdentityHub): Promise<Reply<'listUsers'>> {
  return { status: 200, body: { items: await stored.listUsers(db, query) } };
}

export async function createUser(
  { caller, body }: Request<'createUser'>,
  hub: IdentityHub,
): Promise<Reply<'createUser'>> {
  const user = await users.createUser(hub, caller, body);
  return { status: 201, body: user, version: user.version };
}

export async function getUser({ path }: Request<'getUser'>, { db }: IdentityHub): Promise<Reply<'getUser'>> {
  const user = await users.getUser(db, path.username);
  return { status: 200, body: user, version: user.version };
}

export async function updateUser(
  { caller, path, headers, body }: Request<'updateUser'>,
  hub: IdentityHub,
): Promise<Reply<'updateUser'>> {
  const user = await users.updateUser(hub, caller, { username: path.username, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: user, version: user.version };
}

export async function deleteUser(
  { caller, path, headers, body }: Request<'deleteUser'>,
  hub: IdentityHub,
): Promise<Reply<'deleteUser'>> {
  await users.deleteUser(hub, caller, { username: path.username, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}

export async function resetUserPassword(
  { caller, path, body }: Request<'resetUserPassword'>,
  hub: IdentityHub,
): Promise<Reply<'resetUserPassword'>> {
  return { status: 200, body: await users.resetPassword(hub, caller, path.username, body) };
}
