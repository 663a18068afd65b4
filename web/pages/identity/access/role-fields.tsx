import type { ReactNode } from 'react';
import { UserRole, type TeamRole, type UserUpdate } from '../../../../generated/models.ts';
import { FieldError, Loaded, SelectField, useApi, type Draft } from '../../../kit/index.ts';
import { USER_RIGHTS } from './roles.ts';

export interface RolesDraft {
  /** Undefined for a user who is limited to teams. */
  role: UserRole | undefined;
  /** By team, so that two people's changes to different teams merge. */
  teamRoles: Partial<Record<string, TeamRole['role']>>;
}

export function byTeam(teamRoles: readonly TeamRole[]): RolesDraft['teamRoles'] {
  return Object.fromEntries(teamRoles.map(({ team, role }) => [team, role]));
}

export function rolesOf(draft: RolesDraft): Required<Pick<UserUpdate, 'role' | 'scope' | 'teamRoles'>> {
  const teamRoles = Object.entries(draft.teamRoles).flatMap(([team, role]) => (role ? { team, role } : []));
  const { role } = draft;
  if (!role && teamRoles.length === 0)
    throw new FieldError('role', 'Give a role on the fleet, or on at least one team.');
  // The hub ignores the role of a user who is limited to teams.
  return { role: role ?? 'viewer', scope: role ? 'fleet' : 'teams', teamRoles: role === 'admin' ? [] : teamRoles };
}

export function RoleFields({ form: { draft, set } }: { form: Pick<Draft<RolesDraft>, 'draft' | 'set'> }): ReactNode {
  const teams = useApi('listTeams');
  const onTeams = new Map(Object.entries(draft.teamRoles));
  return (
    <>
      <SelectField
        label="Role on the whole fleet"
        options={UserRole}
        blank="none: only the teams below"
        hint={draft.role ? USER_RIGHTS[draft.role] : "Sees only those teams' workloads."}
        codes={['last_admin', 'invalid_team_roles', 'unknown_team']}
        name="role"
        value={draft.role}
        onChange={(role: UserRole | undefined) => set({ role })}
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
                    value={onTeams.get(id)}
                    onChange={(role: TeamRole['role'] | undefined) =>
                      set({ teamRoles: { ...draft.teamRoles, [id]: role } })
                    }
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
