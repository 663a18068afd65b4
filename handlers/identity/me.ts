import type { Caller } from '../../platform/domain/caller.ts';
import { highestRole } from '../../platform/domain/roles.ts';
import { UserRole, type Me } from '../../generated/models.ts';
import * as passwords from '../../modules/identity/hub/password-sign-in.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export function getMe({ caller }: Request<'getMe'>): Reply<'getMe'> {
  return { status: 200, body: describeCaller(caller) };
}

export async function changeOwnPassword(
  { caller, address, body }: Request<'changeOwnPassword'>,
  hub: Hub,
): Promise<Reply<'changeOwnPassword'>> {
  await passwords.changeOwnPassword(hub, { caller, address }, body);
  return { status: 204 };
}

export function describeCaller({ grants, teamRoles = [], scope, tokenId, session }: Caller): Me {
  const onFleet = UserRole.filter((role) => grants.includes(role)).map((role) => ({ role }));
  return {
    authMethod: session ? 'session' : 'token',
    role: highestRole([...onFleet, ...teamRoles]),
    scope: scope.teams === 'all' ? 'fleet' : 'teams',
    teamRoles: session?.user.teamRoles,
    tokenId,
    user: session?.user,
    csrfToken: session?.csrfToken,
    sessionExpiresAt: session?.expiresAt,
  };
}
