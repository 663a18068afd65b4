// From what an identity provider says about a person to a name and roles.
import type { TeamRole, UserRole } from '../../../generated/models.ts';
import { highestRole, normalizeRoles, type Roles } from '../../../platform/domain/roles.ts';
import { BREAK_GLASS_USER } from './users.ts';

export type Claims = Partial<Record<string, unknown>>;

export interface ClaimNames {
  email: string;
  groups: string;
}

/** Without `teams`, the role holds for the whole fleet. */
export type RoleMapping =
  { group: string; role: UserRole; teams?: undefined } | { group: string; role: TeamRole['role']; teams: string[] };

export interface RoleRules {
  mappings: RoleMapping[];
  /** For someone whom no mapping matches. Without it they are refused. */
  defaultRole?: UserRole;
}

export interface Identity {
  email: string;
  displayName: string;
}

/** `code` is all that the browser is told. The message is for the log. */
export class SignInFailure extends Error {
  readonly code:
    | 'oidc_expired'
    | 'oidc_failed'
    | 'oidc_denied'
    | 'oidc_conflict'
    | 'oidc_groups_overage'
    | 'oidc_suspended'
    | 'oidc_unavailable';

  constructor(code: SignInFailure['code'], message: string) {
    super(message);
    this.code = code;
  }
}

const USERNAME = /^[a-z0-9][a-z0-9._@+-]{1,126}$/i;
/** What RFC 5322 allows without quotes, in any script (RFC 6531). */
const ADDRESS = /^(?=.{3,253}$)[\p{L}\p{M}\p{N}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{M}\p{N}._-]+$/u;
const MAX_DISPLAY_NAME = 128;

export function identityOf(claims: Claims, names: ClaimNames): Identity {
  const given = claimAt(claims, names.email);
  if (typeof given !== 'string' || !(USERNAME.test(given) || ADDRESS.test(given))) {
    const message = `The claim ${names.email} is missing or cannot be a username. Choose one with --oidc-email-claim.`;
    throw new SignInFailure('oidc_failed', message);
  }
  // Only ASCII: the lower case of the Kelvin sign is k, which would make two addresses one.
  const email = given.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  // Some providers send it as text, and some not at all.
  if (names.email === 'email' && String(claims.email_verified) === 'false') {
    throw new SignInFailure('oidc_denied', `The provider has not verified the address ${email}.`);
  }
  if (email === BREAK_GLASS_USER) throw new SignInFailure('oidc_conflict', `The name ${email} is for a local user.`);
  const name = typeof claims.name === 'string' ? claims.name.slice(0, MAX_DISPLAY_NAME) : '';
  return { email, displayName: name.replace(/[\p{Cc}\p{Cs}]/gu, '').trim() || email.slice(0, MAX_DISPLAY_NAME) };
}

/** Someone whose groups were left out is refused: taken to have none, they would get the default role on the fleet. */
export function groupsOf(claims: Claims, rules: Pick<RoleRules, 'mappings'> & { claims: ClaimNames }): string[] {
  const name = rules.claims.groups;
  const groups = claimAt(claims, name);
  if (groups === undefined && rules.mappings.length > 0 && isWithheld(claims, name)) {
    const message =
      `The provider left the claim ${name} out of the token, as Entra does above 200 groups. Have it send only the ` +
      'groups assigned to the application, or map app roles with --oidc-groups-claim roles.';
    throw new SignInFailure('oidc_groups_overage', message);
  }
  return [groups].flat().filter((group) => typeof group === 'string');
}

/** `_claim_names` is the standard's pointer to a claim that is kept elsewhere, and `hasgroups` is Entra's own. */
function isWithheld(claims: Claims, name: string): boolean {
  const elsewhere = claims._claim_names as Claims | undefined;
  return elsewhere?.[name] !== undefined || (name === 'groups' && String(claims.hasgroups) === 'true');
}

/** The claim of that very name, which may be a URL, or else a nested one such as `realm_access.roles`. */
export function claimAt(claims: Claims, name: string): unknown {
  return (
    claims[name] ?? name.split('.').reduce<unknown>((parent, key) => (parent as Claims | undefined)?.[key], claims)
  );
}

/** The highest role wins, for the fleet and for each team. Undefined for someone who may not sign in. */
export function rolesOf(groups: readonly string[], rules: RoleRules, teams: readonly string[]): Roles | undefined {
  const matched = rules.mappings.filter(({ group }) => groups.includes(group));
  const teamRoles = teams.flatMap((team): TeamRole[] => {
    const onTeam = matched.filter((mapping) => mapping.teams?.includes(team));
    return onTeam.length === 0 ? [] : [{ team, role: highestRole(onTeam) === 'viewer' ? 'viewer' : 'operator' }];
  });
  const onFleet = matched.filter((mapping) => !mapping.teams);
  if (onFleet.length > 0) {
    const role = highestRole(onFleet);
    return normalizeRoles({ role, scope: 'fleet', teamRoles: role === 'admin' ? [] : teamRoles });
  }
  // Also when none of its teams exists: someone meant to see one team must not get the default for the whole fleet.
  if (matched.length > 0) return normalizeRoles({ role: 'viewer', scope: 'teams', teamRoles });
  return rules.defaultRole && { role: rules.defaultRole, scope: 'fleet', teamRoles: [] };
}

/** Browsers read a backslash as a slash and skip tabs and line breaks, so those could lead to another site too. */
export function localPathOr(fallback: string, path = ''): string {
  return /^\/(?!\/)[^\\\p{Cc}]*$/u.test(path) ? path : fallback;
}
