import { UserRole, type Me } from '../../../generated/models.ts';
import {
  ANONYMOUS,
  asOperatorOf,
  authorize,
  needsTeamRole,
  SESSION_COOKIE,
  type Access,
  type Caller,
} from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { highestRole } from '../../../platform/domain/roles.ts';
import type { Arrival } from '../../../platform/hub/http/surface.ts';
import type { IdentityHub } from './context.ts';
import { findCaller, requireCsrfToken } from './sessions.ts';
import { authenticate } from './tokens.ts';

/** Finds out who is calling, and refuses unless the operation's `x-access` lets them in. */
export async function admit(hub: IdentityHub, access: Access, arrival: Arrival): Promise<Caller> {
  const { request, context } = arrival;
  const isWrite = !['GET', 'HEAD'].includes(request.method);
  if (access.allow.includes('anyone')) {
    // There is no CSRF token yet to stop another site's form from signing a browser in to an account of its choosing.
    if (isWrite && ['cross-site', 'same-site'].includes(request.get('Sec-Fetch-Site') ?? '')) {
      throw new Problem(403, 'csrf_invalid', "A browser may send this only from the hub's own pages.");
    }
    return ANONYMOUS;
  }
  const caller = await identify(hub, arrival);
  context.actor = caller.actor.name;
  if (caller.session && isWrite) requireCsrfToken(caller.session, request.get('X-CSRF-Token'));
  authorize(caller, access, arrival.pathParameters);
  return caller;
}

/** A live session counts before a token that comes with it. */
async function identify(hub: IdentityHub, { request, cookies }: Arrival): Promise<Caller> {
  const cookie = cookies[SESSION_COOKIE];
  const authorization = request.get('Authorization');
  const caller = await findCaller(hub, cookie);
  if (caller) return caller;
  if (cookie && !authorization) throw new Problem(401, 'unauthorized', 'The session has ended. Sign in again.');
  return authenticate(hub, authorization);
}

/**
 * For a change that only a role on some teams allows, narrows the caller to the workload's team. The change's own
 * queries take that scope, so they refuse another team's workload, also one that changes hands meanwhile.
 */
export async function bindToTeam(
  { db, extensions }: IdentityHub,
  caller: Caller,
  access: Access,
  workloadId?: string,
): Promise<Caller> {
  if (!needsTeamRole(caller, access)) return caller;
  return asOperatorOf(caller, workloadId && (await extensions.one('teamOfWorkload')(db, workloadId)));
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
