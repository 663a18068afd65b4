import type { ReactNode } from 'react';
import { UserRole, type TeamRole, type UserUpdate } from '../../../generated/models.ts';
import { FieldError, Loaded, SelectField, useApi, type Draft } from '../../kit/index.ts';
import { USER_RIGHTS } from './roles.ts';

export interface RolesDraft {
  /** Undefined for a user who is limited to teams. */
  role: UserRole | undefined;
  teamRoles: TeamRole[];
}

export function rolesOf({ role, teamRoles }: RolesDraft): Required<Pick<UserUpdate, 'role' | 'scope' | 'teamRoles'>> {
  if (!role && teamRoles.length === 0)
    throw new FieldError('role', 'Give a role on the fleet, or on at least one team.');
  // The hub ignores the role of a user who is limited to teams.
  return { role: role ?? 'viewer', scope: role ? 'fleet' : 'teams', teamRoles: role === 'admin' ? [] : teamRoles };
}

export function RoleFields({ form: { draft, bind, set } }: { form: Draft<RolesDraft> }): ReactNode {
  const teams = useApi('listTeams');
  const setOnTeam = (team: string, role: TeamRole['role'] | undefined): void => {
    const others = draft.teamRoles.filter((binding) => binding.team !== team);
    set({ teamRoles: role ? [...others, { team, role }] : others });
  };
  return (
    <>
      <SelectField
        label="Role on the whole fleet"
        options={UserRole}
        blank="none: only the teams below"
        hint={draft.role ? USER_RIGHTS[draft.role] : "Sees only those teams' workloads."}
        codes={['last_admin', 'invalid_team_roles', 'unknown_team']}
        {...bind('role')}
      />
      {draft.role !== 'admin' && (
        <Loaded read={teams}>
          {({ items }) => (
            <fieldset className="field">
              <legend>Roles on teams</legend>
              {items.length === 0 && <p className="muted">There are no teams yet. Add them under Teams.</p>}
              <div className="team-roles">
                {items.map(({ id }) => (
                  <SelectField
                    key={id}
                    label={id}
                    name={`team:${id}`}
                    options={['viewer', 'operator'] as const}
                    blank="none"
                    value={draft.teamRoles.find(({ team }) => team === id)?.role}
                    onChange={(role: TeamRole['role'] | undefined) => setOnTeam(id, role)}
                  />
                ))}
              </div>
            </fieldset>
          )}
        </Loaded>
      )}
    </>
  );
}
