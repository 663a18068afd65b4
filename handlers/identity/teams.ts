import { teamNotFound } from '../../db/identity/teams.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import * as teams from '../../modules/identity/hub/teams.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listTeams({ caller }: Request<'listTeams'>, hub: IdentityHub): Promise<Reply<'listTeams'>> {
  return { status: 200, body: await teams.listTeams(hub, caller.scope) };
}

export async function createTeam(
  { caller, body }: Request<'createTeam'>,
  hub: IdentityHub,
): Promise<Reply<'createTeam'>> {
  const team = await teams.createTeam(hub, caller, body);
  return { status: 201, body: team, version: team.version };
}

export async function getTeam({ caller, path }: Request<'getTeam'>, hub: IdentityHub): Promise<Reply<'getTeam'>> {
  const team = await teams.findTeam(hub, caller.scope, path.teamId);
  if (!team) throw teamNotFound(path.teamId);
  return { status: 200, body: team, version: team.version };
}

export async function updateTeam(
  { caller, path, headers, body }: Request<'updateTeam'>,
  hub: IdentityHub,
): Promise<Reply<'updateTeam'>> {
  const team = await teams.updateTeam(hub, caller, { id: path.teamId, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: team, version: team.version };
}

export async function deleteTeam(
  { caller, path, headers, body }: Request<'deleteTeam'>,
  hub: IdentityHub,
): Promise<Reply<'deleteTeam'>> {
  await teams.deleteTeam(hub, caller, { id: path.teamId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}
