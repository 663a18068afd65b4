import { MINUTE } from './time.ts';
import { FAMILIAR_FOR } from '../../modules/identity/domain/limits.ts';

export const SESSION_COOKIE = 'kerf_session';
export const BROWSER_COOKIE = 'allot_browser';
export const OIDC_COOKIE = 'kerf_oidc';
/** How long a person may take at the identity provider. */
export const OIDC_SIGN_IN_TIME = 10 * MINUTE;

export interface Cookie {
  name: string;
  value: string;
  /** Below the hub's own address. */
  path: string;
  sameSite: 'strict' | 'lax';
  maxAge: number;
}

export function sessionCookie(value: string, maxAge: number): Cookie {
  return { name: SESSION_COOKIE, value, path: '/', sameSite: 'strict', maxAge };
}

/** Lax, because the browser must bring it along when it comes back from the provider's site. */
export function oidcCookie(value: string, maxAge = OIDC_SIGN_IN_TIME): Cookie {
  return { name: OIDC_COOKIE, value, path: '/v1/auth/oidc', sameSite: 'lax', maxAge };
}

/** Signs nobody in. It tells a user's browser from a guesser at the same address, as behind a proxy or in an office. */
export function browserCookie(value: string): Cookie {
  return { name: BROWSER_COOKIE, value, path: '/v1/auth/login', sameSite: 'strict', maxAge: FAMILIAR_FOR };
}

export const NO_SESSION_COOKIE = sessionCookie('', 0);
export const NO_OIDC_COOKIE = oidcCookie('', 0);
