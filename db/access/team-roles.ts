import { normalizeRoles, type Roles } from '../../domain/access/roles.ts';
import type { Transaction } from '../database.ts';

/** Those of `ids` that exist. They cannot be deleted until the transaction ends. Call it before locking a user. */
export function holdTeams(tx: Transaction, ids: readonly string[]): Promise<string[]> {
  return tx('teams').whereIn('id', ids).whereNull('deleted_at').orderBy('id').forShare().pluck<string[]>('id');
}

/** Call it after deleting the team. Returns the users who had a role there; their sessions lose it at once. */
export async function dropTeamBindings(tx: Transaction, teamId: string): Promise<string[]> {
  const members = await tx('users')
    .whereRaw('team_roles @> ?', [JSON.stringify([{ team: teamId }])])
    .whereNull('deleted_at')
    .orderBy('username')
    .forNoKeyUpdate()
    .select<(Roles & { username: string })[]>('username', 'role', 'scope', 'team_roles as teamRoles');
  for (const member of members) {
    const kept = member.teamRoles.filter(({ team }) => team !== teamId);
    const { role, teamRoles } = normalizeRoles({ ...member, teamRoles: kept });
    await tx('users')
      .where({ username: member.username })
      .update({ role, team_roles: JSON.stringify(teamRoles), version: tx.raw('version + 1'), updated_at: tx.fn.now() });
  }
  return members.map(({ username }) => username);
}
