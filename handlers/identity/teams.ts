import { teamNotFound } from '../../db/identity/teams.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import * as teams from '../../modules/identity/hub/teams/teams.ts';
import type { Reply, Request } from '../contract.ts';

export async function listTeams({ caller }: Request<'listTeams'>, hub: Hub): Promise<Reply<'listTeams'>> {
  return { status: 200, body: await teams.listTeams(hub, caller.scope) };
}

export async function createTeam({ caller, body }: Request<'createTeam'>, hub: Hub): Promise<Reply<'createTeam'>> {
  const team = await teams.createTeam(hub, caller, body);
  return { status: 201, body: team, version: team.version };
}

export async function getTeam({ caller, path }: Request<'getTeam'>, { db }: Hub): Promise<Reply<'getTeam'>> {
  const team = await teams.findTeam(db, path.teamId, caller.scope);
  if (!team) throw teamNotFound(path.teamId);
  return { status: 200, body: team, version: team.version };
}

export async function updateTeam(
  { caller, path, headers, body }: Request<'updateTeam'>,
  hub: Hub,
): Promise<Reply<'updateTeam'>> {
  const team = await teams.updateTeam(hub, caller, { id: path.teamId, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: team, version: team.version };
}

export async function deleteTeam(
  { caller, path, headers, body }: Request<'deleteTeam'>,
  hub: Hub,
): Promise<Reply<'deleteTeam'>> {
  await teams.deleteTeam(hub, caller, { id: path.teamId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}
