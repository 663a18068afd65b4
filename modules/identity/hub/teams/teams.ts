import { inSnapshot, type Db, type Transaction } from '../../../../db/database.ts';
import { lockAllClusters } from '../../../../db/rightsizing/team-assignment.ts';
import * as teams from '../../../../db/identity/teams.ts';
import type { Edit } from '../../../../db/versioned.ts';
import { EVERYTHING, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { defineTeam } from '../../domain/teams.ts';
import { UNASSIGNED } from '../../domain/ownership.ts';
import type { ConfigAction, Team, TeamInput, TeamList } from '../../../../generated/models.ts';
import { dropTeamRoles } from '../users.ts';
import { audited, type Change } from '../audited.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { releaseTeamFromTenants } from '../../../tenants/hub/departures.ts';
import { assignTeams, ownerLabelOf } from '../../../rightsizing/hub/team-assignment.ts';

interface TeamRevision {
  before?: teams.StoredTeam;
  after: teams.StoredTeam;
  /** What went with it. */
  cascade?: Change[];
}

export function listTeams(hub: Hub, scope: Scope): Promise<TeamList> {
  return inSnapshot(hub.db, async (snapshot) => {
    const countsOf = await teams.countByTeam(snapshot, scope);
    return {
      items: (await teams.listTeams(snapshot, scope)).map((team) => ({ ...team, ...countsOf(team.id) })),
      ownerLabel: ownerLabelOf(hub),
      unassigned: scope.teams === 'all' ? countsOf(UNASSIGNED) : undefined,
    };
  });
}

export async function findTeam(db: Db, id: string, scope: Scope = EVERYTHING): Promise<Team | undefined> {
  const [team] = await teams.listTeams(db, scope, { id });
  return team && withCounts(db, team);
}

export async function createTeam(hub: Hub, caller: Caller, input: TeamInput): Promise<Team> {
  const definition = defineTeam(input);
  return changeRules(hub, { caller, reason: input.reason }, 'TeamCreated', async (tx) => {
    const after = await teams.insertTeam(tx, caller.actor, definition);
    if (!after)
      throw new Problem(409, 'already_exists', `There is already a team ${definition.id}. Change it with PUT.`);
    return { after };
  });
}

export async function updateTeam(
  hub: Hub,
  caller: Caller,
  { id, ifMatch }: { id: string; ifMatch: Edit['ifMatch'] },
  input: TeamInput,
): Promise<Team> {
  const definition = defineTeam(input, id);
  return changeRules(hub, { caller, reason: input.reason }, 'TeamUpdated', (tx) =>
    teams.replaceTeam(tx, caller.scope, { actor: caller.actor, ifMatch }, definition),
  );
}

export async function deleteTeam(
  hub: Hub,
  caller: Caller,
  { id, ifMatch }: { id: string; ifMatch: Edit['ifMatch'] },
  reason: string,
): Promise<void> {
  await changeRules(hub, { caller, reason }, 'TeamDeleted', async (tx) => {
    const revision = await teams.deleteTeam(tx, caller.scope, { actor: caller.actor, ifMatch }, id);
    const budget = await releaseTeamFromTenants(tx, id);
    return { ...revision, cascade: [...budget, ...(await dropTeamRoles(tx, caller, id))] };
  });
}

/** The change, the moves that follow from it and its audit entry commit together. */
function changeRules(
  hub: Hub,
  by: { caller: Caller; reason: string },
  action: ConfigAction,
  write: (tx: Transaction) => Promise<TeamRevision>,
): Promise<Team> {
  return audited(hub.db, by, async (tx) => {
    // Before the team's row, so that every writer takes its locks in one order.
    await lockAllClusters(tx);
    const revision = await write(tx);
    await assignTeams(tx, hub);
    const changes = [changeOf(action, revision), ...(revision.cascade ?? [])];
    return { result: await withCounts(tx, revision.after), changes };
  });
}

export function changeOf(action: ConfigAction, { before, after }: TeamRevision): Change {
  return {
    action,
    target: { type: 'team', id: after.id, name: after.displayName },
    team: after.id,
    version: after.version,
    before,
    after: action === 'TeamDeleted' ? undefined : after,
  };
}

async function withCounts(db: Db, team: teams.StoredTeam): Promise<Team> {
  const countsOf = await teams.countByTeam(db, { clusters: 'all', teams: [team.id] });
  return { ...team, ...countsOf(team.id) };
}
