import type { ProviderSettings } from '../adapters/oidc-provider.ts';
import type { RoleRules } from '../domain/identity.ts';

export interface OidcOptions extends ProviderSettings, RoleRules {
  /** What a sign-in page calls the provider. */
  name: string;
}

export interface AccessOptions {
  /** For the user `admin`. */
  adminPassword?: string;
  /** With false, only the user `admin` signs in with a password. */
  localSignIn?: boolean;
  oidc?: OidcOptions;
  /** Addresses and CIDR ranges whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
  /** Lets a browser send the cookies over plain HTTP. */
  insecureCookies?: boolean;
  /** Sign-in attempts a minute. */
  attemptsPerAddress?: number;
  /** Of bcrypt. It has no flag: only tests lower it. */
  passwordCost?: number;
}
