// Who may see, use and ask for a tenant.
import type { TenantManager, TenantSpec } from '../../../generated/models.ts';
import { EVERYTHING, requireAdmin, type Caller, type Scope } from '../../../platform/domain/caller.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { UNASSIGNED } from '../../identity/domain/ownership.ts';

/** A scope, and the person whose own tenants are in it whatever their team. */
export interface TenantScope extends Scope {
  owner?: { username: string; subject?: string };
}

export function isAdmin({ grants }: Caller): boolean {
  return grants.includes('admin');
}

/** A role on the whole fleet does not show other people's tenants, short of admin. */
export function tenantScopeOf(caller: Caller): TenantScope {
  if (!caller.session) return caller.scope;
  if (isAdmin(caller)) return EVERYTHING;
  const { name: username, subject } = caller.actor;
  return { clusters: caller.scope.clusters, teams: teamsOf(caller), owner: { username, subject } };
}

export function teamOf({ team = '' }: Pick<TenantSpec, 'team'>): string {
  return team === '' ? UNASSIGNED : team;
}

/** Whether the caller may have the kubeconfig and, if the hub manages the tenant, change it. */
export function mayUse(caller: Caller, spec: TenantSpec, managedBy: TenantManager): boolean {
  if (isAdmin(caller)) return true;
  if (!caller.session) return false;
  const { name, subject } = caller.actor;
  // The hub writes usernames, which one of another provider's subjects could happen to equal.
  const isOwner = spec.owner.toLowerCase() === name || (managedBy === 'cluster' && spec.owner === subject);
  return isOwner || (teamsOf(caller).includes(teamOf(spec)) && operates(caller, teamOf(spec)));
}

/** For taking something out of a team's budget. */
export function requireOperator(caller: Caller, team: string): void {
  if (operates(caller, team)) return;
  const where = team === UNASSIGNED ? 'a team, named in spec.team' : `the team ${team} (spec.team)`;
  throw new Problem(403, 'scope_forbidden', `This needs the role operator on ${where}.`);
}

/** For a new tenant that names none. Undefined for a caller who has no team. */
export function defaultTeam(caller: Caller): string | undefined {
  const all = teamsOf(caller);
  const operated = all.filter((team) => operates(caller, team));
  const teams = operated.length > 0 ? operated : all;
  if (teams.length <= 1) return teams[0];
  throw new Problem(400, 'invalid_spec', `spec.team is required. Choose from ${teams.join(', ')}.`);
}

export function requireAdminForAdminFields(caller: Caller, before: TenantSpec, after: TenantSpec): void {
  if (before.owner.toLowerCase() !== after.owner.toLowerCase()) requireAdmin(caller, 'set spec.owner to someone else');
  const earlier = adminFieldsOf(before);
  for (const [field, value] of Object.entries(adminFieldsOf(after))) {
    if (!isSameJson(value, earlier[field])) requireAdmin(caller, `set ${field}`);
  }
}

function teamsOf({ teamRoles = [] }: Caller): string[] {
  return teamRoles.map(({ team }) => team);
}

function operates({ grants, teamRoles = [] }: Caller, team: string): boolean {
  return grants.includes('operator') || teamRoles.some((one) => one.team === team && one.role === 'operator');
}

/** The parts of a spec that can reach beyond the tenant into the host cluster, by their paths. Unset is undefined. */
export function adminFieldsOf({ targetNamespace, vcluster }: Partial<TenantSpec>): Record<string, unknown> {
  const { version, valuesOverrides = {} } = vcluster ?? {};
  return {
    'spec.targetNamespace': targetNamespace === '' ? undefined : targetNamespace,
    'spec.vcluster.version': version === '' ? undefined : version,
    'spec.vcluster.valuesOverrides': Object.keys(valuesOverrides).length > 0 ? valuesOverrides : undefined,
  };
}

/** Chart values may hold passwords. */
export function withoutOverrides(spec: TenantSpec): TenantSpec {
  return { ...spec, vcluster: spec.vcluster && { ...spec.vcluster, valuesOverrides: undefined } };
}
