import { UserRole, type TeamRole, type UserScope } from '../../generated/models.ts';
import { Problem } from './problem.ts';

/** All that says what a user may do. */
export type Roles = {
  role: UserRole;
  scope: UserScope;
  teamRoles: TeamRole[];
};

/** Of none, it is `viewer`. */
export function highestRole(holders: readonly { role: UserRole }[]): UserRole {
  return UserRole.findLast((role) => holders.some((holder) => holder.role === role)) ?? 'viewer';
}

/** In the one form that is stored: teams in order, and the role of a `teams` user derived from them. */
export function normalizeRoles({ role, scope, teamRoles }: Roles): Roles {
  return {
    role: scope === 'teams' ? highestRole(teamRoles) : role,
    scope,
    teamRoles: teamRoles.toSorted((a, b) => (a.team < b.team ? -1 : 1)),
  };
}

export function haveSameRoles(a: Roles, b: Roles): boolean {
  const describe = ({ role, scope, teamRoles }: Roles): string =>
    [role, scope, ...teamRoles.map((binding) => `${binding.team}=${binding.role}`)].join();
  return describe(normalizeRoles(a)) === describe(normalizeRoles(b));
}

/** The roles after an admin's edit. A request that names none of them is never refused. */
export function editRoles(current: Roles, edit: Partial<Roles>): Roles {
  const { role = current.role, scope = current.scope, teamRoles = current.teamRoles } = edit;
  if (!edit.role && !edit.scope && !edit.teamRoles) return { role, scope, teamRoles };
  if (current.scope === 'teams' && scope === 'fleet' && !edit.role) {
    throw new Problem(400, 'role_required', 'Send the role that the user is to have on the whole fleet.');
  }
  return requireConsistent(normalizeRoles({ role, scope, teamRoles }));
}

function requireConsistent(roles: Roles): Roles {
  const { role, scope, teamRoles } = roles;
  const refuse = (message: string): Problem => new Problem(400, 'invalid_team_roles', message);
  if (scope === 'teams' && teamRoles.length === 0) {
    throw refuse('A user with the scope teams needs at least one entry in teamRoles.');
  }
  if (role === 'admin' && teamRoles.length > 0) {
    throw refuse('An admin holds no team roles. Send an empty teamRoles.');
  }
  const repeated = teamRoles.find(({ team }, index, sorted) => team === sorted[index + 1]?.team);
  if (repeated) throw refuse(`teamRoles names ${repeated.team} twice. Keep the role that is to hold.`);
  return roles;
}
