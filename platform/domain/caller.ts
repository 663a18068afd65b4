import type { Actor, TeamRole, TokenInfo, TokenRole, User, UserRole } from '../../generated/models.ts';
import { Problem } from './problem.ts';
import { highestRole } from './roles.ts';

/** The names that `x-access.allow` in the contract may use. `anyone` needs no credential, and `session` any user's. */
export type Grant = UserRole | 'agent' | 'pricing' | 'metrics' | 'client' | 'coordination' | 'session' | 'anyone';

export interface Access {
  allow: readonly Grant[];
  /** A role on some teams is enough. */
  teamScoped: boolean;
  /** Also for a user who has yet to replace a temporary password. */
  beforePasswordChange?: boolean;
}

/** What a caller may see. Every query takes one. */
export interface Scope {
  clusters: 'all' | readonly string[];
  teams: 'all' | readonly string[];
}

export const EVERYTHING: Scope = { clusters: 'all', teams: 'all' };
export const NOTHING: Scope = { clusters: [], teams: [] };

export interface Session {
  id: string;
  user: User;
  csrfToken: string;
  /** RFC 3339. */
  expiresAt: string;
}

export interface Caller {
  actor: Actor;
  /** What holds for the whole fleet. */
  grants: readonly Grant[];
  /** What holds only for one team's workloads. */
  teamRoles?: readonly TeamRole[];
  scope: Scope;
  tokenId?: string;
  session?: Session;
  /** The Client whose token it is. */
  client?: { namespace: string; name: string; uid: string };
  /** The only namespace that a Client's or a `coordination` token reaches. */
  namespace?: string;
}

/** The hub, acting by itself. */
export const SYSTEM: Caller = { actor: { type: 'system', name: 'allot' }, grants: [], scope: EVERYTHING };

/** The caller of an open operation, whatever credential came with it. */
export const ANONYMOUS: Caller = { actor: { type: 'system', name: 'anonymous' }, grants: [], scope: NOTHING };

const USER_GRANTS: Record<UserRole, Grant[]> = {
  viewer: ['viewer'],
  operator: ['viewer', 'operator'],
  admin: ['viewer', 'operator', 'admin'],
};

const TOKEN_GRANTS: Record<TokenRole, Grant[]> = {
  admin: ['viewer', 'operator', 'admin', 'agent', 'pricing', 'coordination'],
  ui: ['viewer'],
  agent: ['agent'],
  pricing: ['pricing'],
  metrics: ['metrics'],
  coordination: ['coordination'],
};

export function callerOfToken(token: Pick<TokenInfo, 'id' | 'role' | 'cluster' | 'namespace'>): Caller {
  const { id, role, cluster, namespace } = token;
  const scopes: Partial<Record<TokenRole, Scope>> = {
    agent: { clusters: cluster ? [cluster] : [], teams: 'all' },
    coordination: NOTHING,
  };
  return {
    actor: { type: 'token', name: `token:${id}`, role },
    grants: TOKEN_GRANTS[role],
    scope: scopes[role] ?? EVERYTHING,
    tokenId: id,
    namespace,
  };
}

/** `subject` is the user's at the identity provider. */
export function callerOfSession(session: Session, subject?: string): Caller {
  const { username, role, email, scope, teamRoles = [] } = session.user;
  const isLimited = scope === 'teams';
  return {
    actor: { type: 'user', name: username, role, subject, email },
    grants: ['session', ...(isLimited ? [] : USER_GRANTS[role])],
    teamRoles,
    scope: isLimited ? { clusters: 'all', teams: teamRoles.map(({ team }) => team) } : EVERYTHING,
    session,
  };
}

/** Refuses unless the contract lets this caller in. `path` holds the parameters of the request's path. */
export function authorize(caller: Caller, access: Access, path: { cluster?: string; namespace?: string }): void {
  if (caller.session?.user.mustChangePassword && !access.beforePasswordChange) {
    throw new Problem(403, 'password_change_required', 'Choose a new password first, with POST /v1/me/password.');
  }
  if (!allows(access, caller.grants)) {
    // A user whose last team was deleted is still a viewer, of nothing.
    const onTeams = caller.session ? USER_GRANTS[highestRole(caller.teamRoles ?? [])] : [];
    if (!allows(access, onTeams)) throw roleForbidden(caller, access);
    if (!access.teamScoped) {
      const message = "This concerns the whole fleet, and the caller's role for it holds only on some teams.";
      throw new Problem(403, 'scope_forbidden', message);
    }
  }
  requireCluster(caller, path.cluster);
  requireNamespace(caller, path.namespace);
}

/** Whether it is only a role on some teams that lets the caller make this change. */
export function needsTeamRole(caller: Caller, access: Access): boolean {
  return access.allow.includes('operator') && !allows(access, caller.grants);
}

/** The caller as an operator of `team` and nothing more. Without that role there, its scope is empty. */
export function asOperatorOf(caller: Caller, team: string | undefined): Caller {
  const bindings = caller.teamRoles?.filter((binding) => binding.team === team && binding.role === 'operator') ?? [];
  const teams = bindings.map((binding) => binding.team);
  return { ...caller, actor: { ...caller.actor, role: 'operator', teams }, scope: { ...caller.scope, teams } };
}

function allows({ allow }: Access, grants: readonly Grant[]): boolean {
  return allow.some((grant) => grants.includes(grant));
}

function roleForbidden({ actor, client }: Caller, { allow }: Access): Problem {
  const roles = allow.filter((grant) => grant !== 'session' && grant !== 'client');
  const needs = [
    allow.includes('session') && 'a user who has signed in',
    allow.includes('client') && "a Client's token",
    roles.length > 0 && `the role ${roles.join(' or ')}`,
  ].filter(Boolean);
  const has = client
    ? "a Client's token"
    : `${actor.type === 'token' ? 'a token with ' : ''}the role ${actor.role ?? 'none'}`;
  return new Problem(403, 'role_forbidden', `This needs ${needs.join(', or ')}. The caller has ${has}.`);
}

export function requireCluster({ scope: { clusters } }: Caller, cluster: string | undefined): void {
  if (cluster !== undefined && clusters !== 'all' && !clusters.includes(cluster)) {
    throw new Problem(403, 'cluster_forbidden', `This token is for the cluster ${clusters.join(', ')} only.`);
  }
}

export function requireNamespace({ namespace: own }: Caller, namespace: string | undefined): void {
  if (namespace !== undefined && own !== undefined && namespace !== own) {
    throw new Problem(403, 'namespace_forbidden', `This token is for the namespace ${own} only.`);
  }
}

/** For the part of an operation that needs more than its `x-access`. */
export function requireAdmin({ grants }: Caller, action: string): void {
  if (!grants.includes('admin')) throw new Problem(403, 'admin_required', `Only an admin may ${action}.`);
}

export interface Cookie {
  name: string;
  value: string;
  /** Below the hub's own address. */
  path: string;
  sameSite: 'strict' | 'lax';
  maxAge: number;
}

export const SESSION_COOKIE = 'kerf_session';
