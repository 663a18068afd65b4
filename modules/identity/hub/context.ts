import type { Db, Transaction } from '../../../db/database.ts';
import type { NewConfigChange } from '../../../db/identity/config-changes.ts';
import type { TeamCounts } from '../../../generated/models.ts';
import type { Caller, Scope } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { HttpOptions } from '../../../platform/hub/http/surface.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import { Provider, type ProviderSettings } from '../adapters/oidc-provider.ts';
import type { RoleRules } from '../domain/identity.ts';

export interface IdentityHub extends Platform {
  options: IdentityOptions;
  extensions: Extensions<IdentityExtensions>;
  /** With `options.oidc`. */
  provider?: Provider;
}

/** `before` and `after` are API representations, and never hold a secret. */
export type Change = Omit<NewConfigChange, 'actor' | 'reason'>;

export interface IdentityExtensions {
  /** In the transaction that stores the audit entry. */
  onAudit: (tx: Transaction, change: NewConfigChange & { id: string }) => Promise<void>;
  /** For a bearer token that is no API token. */
  findCaller: (db: Db, sha256: string) => Promise<Caller | undefined>;
  onAgentSeen: (db: Db, scope: Scope) => Promise<void>;
  /** Keeps the cluster from being deleted until the transaction ends. Undefined when there is none. */
  holdCluster: (tx: Transaction, scope: Scope, name: string) => Promise<object | undefined>;
  /** Takes its locks before a team's row is locked, so that every writer takes them in one order. */
  beforeTeamsChange: (tx: Transaction) => Promise<void>;
  afterTeamsChange: (tx: Transaction) => Promise<void>;
  /** It may refuse. Returns what goes with the team. */
  onTeamDeleted: (tx: Transaction, team: string) => Promise<Change[]>;
  /** Gives the counts of any team in the scope, also of `unassigned`. */
  countByTeam: (db: Db, scope: Scope) => Promise<(team: string) => TeamCounts>;
  teamOfWorkload: (db: Db, workloadId: string) => Promise<string | undefined>;
}

export interface OidcOptions extends ProviderSettings, RoleRules {
  /** What a sign-in page calls the provider. */
  name: string;
}

export interface IdentityOptions extends HttpOptions {
  /** Seeds an admin token. */
  adminToken?: string;
  /** The label whose value names the team of a workload or of a namespace. */
  ownerLabel?: string;
  /** For the user `admin`. */
  adminPassword?: string;
  /** With false, only the user `admin` signs in with a password. */
  localSignIn?: boolean;
  oidc?: OidcOptions;
  /** Sign-in attempts a minute. */
  attemptsPerAddress?: number;
  /** Of bcrypt. It has no flag: only tests lower it. */
  passwordCost?: number;
}

export type Handlers = HandlersOf<IdentityHub>;

export function oidcOptionsOf({ options }: IdentityHub): OidcOptions {
  return options.oidc ?? refuse();
}

export function providerOf({ provider }: IdentityHub): Provider {
  return provider ?? refuse();
}

function refuse(): never {
  throw new Problem(404, 'not_found', 'The hub has no identity provider. Start it with --oidc-issuer.');
}
