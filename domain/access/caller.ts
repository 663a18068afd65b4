import type { Actor, TokenInfo, TokenRole } from '../../generated/models.ts';
import { Problem } from '../problem.ts';

/** The names that `x-access.allow` in the contract may use. */
export type Grant = 'viewer' | 'operator' | 'admin' | 'agent' | 'pricing';

export interface Access {
  allow: readonly Grant[];
  teamScoped: boolean;
}

/** What a caller may see. Every query takes one. */
export interface Scope {
  clusters: 'all' | readonly string[];
  teams: 'all' | readonly string[];
}

export const EVERYTHING: Scope = { clusters: 'all', teams: 'all' };

export interface Caller {
  actor: Actor;
  grants: readonly Grant[];
  scope: Scope;
  tokenId?: string;
}

/** The hub, acting by itself. */
export const SYSTEM: Caller = { actor: { type: 'system', name: 'allot' }, grants: [], scope: EVERYTHING };

const TOKEN_GRANTS: Record<TokenRole, Grant[]> = {
  admin: ['viewer', 'operator', 'admin', 'agent', 'pricing'],
  ui: ['viewer'],
  agent: ['agent'],
  pricing: ['pricing'],
};

export function callerOfToken({ id, role, cluster }: Pick<TokenInfo, 'id' | 'role' | 'cluster'>): Caller {
  return {
    actor: { type: 'token', name: `token:${id}`, role },
    grants: TOKEN_GRANTS[role],
    scope: role === 'agent' ? { clusters: cluster ? [cluster] : [], teams: 'all' } : EVERYTHING,
    tokenId: id,
  };
}

/** Refuses unless the contract lets this caller in. `cluster` is the one that the request's path names, if any. */
export function authorize(caller: Caller, access: Access, cluster?: string): void {
  if (!access.allow.some((grant) => caller.grants.includes(grant))) {
    const message = `This needs the role ${access.allow.join(' or ')}, and the caller's is ${caller.actor.role ?? 'none'}.`;
    throw new Problem(403, 'role_forbidden', message);
  }
  if (caller.scope.teams !== 'all' && !access.teamScoped) {
    throw new Problem(
      403,
      'scope_forbidden',
      'This concerns the whole fleet, and the caller is limited to some teams.',
    );
  }
  requireCluster(caller, cluster);
}

export function requireCluster({ scope: { clusters } }: Caller, cluster: string | undefined): void {
  if (cluster !== undefined && clusters !== 'all' && !clusters.includes(cluster)) {
    throw new Problem(403, 'cluster_forbidden', `This token is for the cluster ${clusters.join(', ')} only.`);
  }
}

/** For the part of an operation that needs more than its `x-access`. */
export function requireAdmin({ grants }: Caller, action: string): void {
  if (!grants.includes('admin')) throw new Problem(403, 'admin_required', `Only an admin may ${action}.`);
}
