import { InvalidArgumentError, type Option } from 'commander';
import { UserRole } from '../../../generated/models.ts';
import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import { commaSeparated, readFileOption, setting, urlOption, UsageError } from '../../../platform/cli/arguments.ts';
import { isDnsLabel } from '../../../platform/domain/dns-label.ts';
import type { RoleMapping } from '../domain/identity.ts';
import type { OidcOptions } from './context.ts';

export interface OidcFlags {
  oidcIssuer?: string;
  oidcClientId?: string;
  oidcClientSecretFile?: string;
  oidcRoleMapping?: RoleMapping[];
  oidcDefaultRole?: UserRole;
  oidcName?: string;
  oidcScopes?: string[];
  oidcEmailClaim?: string;
  oidcGroupsClaim?: string;
  oidcPromptConsent?: boolean;
  oidcCaFile?: string;
}

const DEFAULT_SCOPES = ['openid', 'profile', 'email', 'offline_access'];

export function oidcOptions(): Option[] {
  return [
    setting('--oidc-issuer <url>', 'sign in with this OpenID Connect provider'),
    setting('--oidc-client-id <id>', "the hub's client there"),
    setting('--oidc-client-secret-file <file>', "that client's secret; or set ALLOT_OIDC_CLIENT_SECRET"),
    setting('--oidc-role-mapping <group=role[:team,...]>', 'repeat it, or separate several with ;').argParser(mappings),
    setting('--oidc-default-role <role>', 'for people whom no mapping matches (default: none)').choices(UserRole),
    setting('--oidc-name <name>', "what to call the provider (default: the issuer's host)"),
    setting('--oidc-scopes <scope,...>', `(default: ${DEFAULT_SCOPES.join()})`).argParser(commaSeparated),
    setting('--oidc-email-claim <claim>', 'names the user (default: email)'),
    setting('--oidc-groups-claim <claim>', 'lists the groups (default: groups)'),
    setting('--oidc-prompt-consent', 'send prompt=consent, if the provider gives no refresh token without it'),
    setting('--oidc-skip-consent', 'the default').conflicts('oidcPromptConsent').hideHelp(),
    setting('--oidc-ca-file <file>', "trust this CA for the provider's certificate"),
  ];
}

export function readOidc(flags: OidcFlags, environment: NodeJS.ProcessEnv): OidcOptions | undefined {
  const { oidcClientId: clientId, oidcRoleMapping = [], oidcDefaultRole: defaultRole, oidcCaFile } = flags;
  if (flags.oidcIssuer === undefined) {
    const isHalfSet = Object.keys(flags).some((name) => name.startsWith('oidc'));
    if (isHalfSet) throw new UsageError('The other --oidc options need --oidc-issuer.');
    return undefined;
  }
  const issuer = issuerOf(flags.oidcIssuer);
  if (!clientId) throw new UsageError('--oidc-issuer needs --oidc-client-id.');
  if (oidcRoleMapping.length === 0 && !defaultRole) {
    throw new UsageError('Nobody could sign in with --oidc-issuer. Give --oidc-role-mapping or --oidc-default-role.');
  }
  return {
    issuer: issuer.href,
    name: flags.oidcName ?? issuer.hostname,
    clientId,
    clientSecret: clientSecretOf(flags, environment),
    scopes: [...new Set(['openid', ...(flags.oidcScopes ?? DEFAULT_SCOPES)])],
    claims: { email: flags.oidcEmailClaim ?? 'email', groups: flags.oidcGroupsClaim ?? 'groups' },
    promptConsent: flags.oidcPromptConsent,
    ca: oidcCaFile && readFileOption('--oidc-ca-file', oidcCaFile),
    mappings: oidcRoleMapping,
    defaultRole,
  };
}

function issuerOf(text: string): URL {
  const url = urlOption('--oidc-issuer', text, ['https:', 'http:'], 'https://login.example.com');
  if (url.protocol === 'https:' || isLoopback(url.hostname)) return url;
  throw new UsageError('--oidc-issuer must use HTTPS, except on loopback.');
}

function clientSecretOf({ oidcClientSecretFile: file }: OidcFlags, environment: NodeJS.ProcessEnv): string | undefined {
  const secret = file ? readFileOption('--oidc-client-secret-file', file) : environment.ALLOT_OIDC_CLIENT_SECRET;
  return secret?.trim() || undefined;
}

function mappings(text: string, earlier: RoleMapping[] = []): RoleMapping[] {
  const entries = text.split(/[;\n]/).map((entry) => entry.trim());
  return [...earlier, ...entries.filter(Boolean).map(mappingOf)];
}

/** The last `=` counts, since a group may be an LDAP name such as `cn=ops,dc=example`. */
function mappingOf(entry: string): RoleMapping {
  const [, group, name, list] = /^(.+)=(\w+)(?::([^=]*))?$/.exec(entry) ?? [];
  const role = UserRole.find((candidate) => candidate === name);
  const teams = list?.split(',');
  if (!group || !role || teams?.some((team) => !isDnsLabel(team))) {
    throw new InvalidArgumentError('Give a group and a role, such as sre=admin or shop-devs=operator:cart,payments.');
  }
  if (!teams) return { group, role };
  if (role === 'admin') throw new InvalidArgumentError('The role admin cannot be limited to teams.');
  return { group, role, teams };
}
