import { createContext, use } from 'react';
import { UserRole, type Me } from '../../generated/models.ts';
import { operations, type OperationId } from '../../generated/operations.ts';
import type { Access } from '../../platform/domain/caller.ts';

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe needs a session around it.');
  return me;
}

/** Whether the contract lets the user call an operation. For one on a workload, pass the workload's team. */
export function useCan(): (id: OperationId, team?: string) => boolean {
  const me = useMe();
  return (id, team) => can(me, id, team);
}

export function useIsAdmin(): boolean {
  return useMe().role === 'admin';
}

function can(me: Me, id: OperationId, team: string | undefined): boolean {
  const { allow, teamScoped }: Access = operations[id].access;
  if (allow.includes('anyone') || (allow.includes('session') && me.authMethod === 'session')) return true;
  // `me.role` is the highest role anywhere, and the user's own the one on the whole fleet.
  const onFleet = me.scope === 'teams' ? [] : [me.user?.role ?? me.role];
  const bindings = (me.teamRoles ?? []).filter((binding) => team === undefined || binding.team === team);
  const onTeams: UserRole[] = teamScoped ? ['viewer', ...bindings.map(({ role }) => role)] : [];
  const highest = Math.max(...[...onFleet, ...onTeams].map((role) => UserRole.indexOf(role)));
  return UserRole.some((role, rank) => rank <= highest && allow.includes(role));
}
