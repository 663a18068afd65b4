import { isIP } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { commaSeparated, setting, UsageError, wholeNumberFrom } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { isLabelKey } from '../../../platform/domain/kubernetes/labels.ts';
import { ATTEMPTS } from '../domain/limits.ts';
import { DEFAULT_OWNER_LABEL } from '../domain/ownership.ts';
import { isAcceptablePassword, PASSWORD_RULE } from '../domain/users.ts';
import type { IdentityOptions } from './context.ts';
import { oidcOptions, readOidc, type OidcFlags } from './oidc-flags.ts';

export interface AccessFlags extends OidcFlags {
  disableLocalSignIn?: boolean;
  trustedProxies?: string[];
  insecureCookies?: boolean;
  signInAttemptsPerAddress?: number;
}

export const signInFlags: FlagGroup<AccessFlags, IdentityOptions> = {
  heading: 'Sign-in (ALLOT_ADMIN_PASSWORD sets the password of the user admin):',
  options: () => [
    setting('--trusted-proxies <range,...>', 'believe X-Forwarded-For from these addresses').argParser(ranges),
    setting('--sign-in-attempts-per-address <n>', `in a minute (default: ${ATTEMPTS.perAddress})`).argParser(
      wholeNumberFrom(1),
    ),
    setting('--insecure-cookies', 'let browsers send the session cookie over plain HTTP'),
    setting('--disable-local-sign-in', 'let only the user admin sign in with a password'),
    ...oidcOptions(),
  ],
  read: (flags, environment) => {
    const adminPassword = environment.ALLOT_ADMIN_PASSWORD?.replace(/\r?\n$/, '') || undefined;
    if (adminPassword && !isAcceptablePassword(adminPassword)) {
      throw new UsageError(`ALLOT_ADMIN_PASSWORD must have ${PASSWORD_RULE}.`);
    }
    const adminToken = environment.ALLOT_ADMIN_TOKEN?.trim() || undefined;
    if (adminToken && !/^[!-~]+$/.test(adminToken))
      throw new UsageError('ALLOT_ADMIN_TOKEN must be one word of ASCII.');
    return {
      adminToken,
      adminPassword,
      localSignIn: !flags.disableLocalSignIn,
      oidc: readOidc(flags, environment),
      trustedProxies: flags.trustedProxies,
      insecureCookies: flags.insecureCookies,
      attemptsPerAddress: flags.signInAttemptsPerAddress,
    };
  },
};

function ranges(text: string, earlier?: string[]): string[] {
  const entries = commaSeparated(text, earlier);
  if (entries.every(isRange)) return entries;
  throw new InvalidArgumentError('Give addresses or CIDR ranges such as 10.0.0.0/8. A /0 would trust everyone.');
}

function isRange(entry: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(entry) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

export const teamFlags: FlagGroup<{ ownerLabel?: string }, IdentityOptions> = {
  heading: 'Teams:',
  options: () => [
    setting(
      '--owner-label <key>',
      `the label that names the team of a workload or namespace (default: ${DEFAULT_OWNER_LABEL})`,
    ).argParser(labelKey),
  ],
  read: ({ ownerLabel }) => ({ ownerLabel }),
};

function labelKey(text: string): string {
  if (isLabelKey(text)) return text;
  throw new InvalidArgumentError('Give the key of a Kubernetes label, such as example.com/owner.');
}
