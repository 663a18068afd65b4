import { inSnapshot, type Db, type Transaction } from '../../../db/database.ts';
import * as teams from '../../../db/identity/teams.ts';
import type { Edit } from '../../../db/versioned.ts';
import type { ConfigAction, Team, TeamInput, TeamList } from '../../../generated/models.ts';
import type { Caller, Scope } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { DEFAULT_OWNER_LABEL, UNASSIGNED } from '../domain/ownership.ts';
import { defineTeam } from '../domain/teams.ts';
import { audited } from './audited.ts';
import type { Change, IdentityHub } from './context.ts';
import { dropTeamRoles } from './users.ts';

interface TeamRevision {
  before?: teams.StoredTeam;
  after: teams.StoredTeam;
  /** What went with it. */
  cascade?: Change[];
}

export function listTeams(hub: IdentityHub, scope: Scope): Promise<TeamList> {
  return inSnapshot(hub.db, async (snapshot) => {
    const countsOf = await hub.extensions.one('countByTeam')(snapshot, scope);
    return {
      items: (await teams.listTeams(snapshot, scope)).map((team) => ({ ...team, ...countsOf(team.id) })),
      ownerLabel: ownerLabelOf(hub),
      unassigned: scope.teams === 'all' ? countsOf(UNASSIGNED) : undefined,
    };
  });
}

export async function findTeam(hub: IdentityHub, scope: Scope, id: string): Promise<Team | undefined> {
  const [team] = await teams.listTeams(hub.db, scope, { id });
  return team && withCounts(hub, hub.db, team);
}

export async function createTeam(hub: IdentityHub, caller: Caller, input: TeamInput): Promise<Team> {
  const definition = defineTeam(input);
  return changeRules(hub, { caller, reason: input.reason }, 'TeamCreated', async (tx) => {
    const after = await teams.insertTeam(tx, caller.actor, definition);
    if (!after)
      throw new Problem(409, 'already_exists', `There is already a team ${definition.id}. Change it with PUT.`);
    return { after };
  });
}

export async function updateTeam(
  hub: IdentityHub,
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
  hub: IdentityHub,
  caller: Caller,
  { id, ifMatch }: { id: string; ifMatch: Edit['ifMatch'] },
  reason: string,
): Promise<void> {
  await changeRules(hub, { caller, reason }, 'TeamDeleted', async (tx) => {
    const revision = await teams.deleteTeam(tx, caller.scope, { actor: caller.actor, ifMatch }, id);
    const owned = (await hub.extensions.run('onTeamDeleted', tx, id)).flat();
    return { ...revision, cascade: [...owned, ...(await dropTeamRoles(tx, caller, id))] };
  });
}

/** The change, the moves that follow from it and its audit entry commit together. */
function changeRules(
  hub: IdentityHub,
  by: { caller: Caller; reason: string },
  action: ConfigAction,
  write: (tx: Transaction) => Promise<TeamRevision>,
): Promise<Team> {
  return audited(hub, by, async (tx) => {
    await hub.extensions.run('beforeTeamsChange', tx);
    const revision = await write(tx);
    await hub.extensions.run('afterTeamsChange', tx);
    const changes = [changeOf(action, revision), ...(revision.cascade ?? [])];
    return { result: await withCounts(hub, tx, revision.after), changes };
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

async function withCounts(hub: IdentityHub, db: Db, team: teams.StoredTeam): Promise<Team> {
  const countsOf = await hub.extensions.one('countByTeam')(db, { clusters: 'all', teams: [team.id] });
  return { ...team, ...countsOf(team.id) };
}

export function ownerLabelOf(hub: IdentityHub): string {
  return hub.options.ownerLabel ?? DEFAULT_OWNER_LABEL;
}
