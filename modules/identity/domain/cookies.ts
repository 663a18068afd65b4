import { SESSION_COOKIE, type Cookie } from '../../../platform/domain/caller.ts';
import { MINUTE } from '../../../platform/domain/time.ts';

export const BROWSER_COOKIE = 'allot_browser';
export const OIDC_COOKIE = 'kerf_oidc';
/** How long a person may take at the identity provider. */
export const OIDC_SIGN_IN_TIME = 10 * MINUTE;

export function sessionCookie(value: string, maxAge: number): Cookie {
  return { name: SESSION_COOKIE, value, path: '/', sameSite: 'strict', maxAge };
}

/** Lax, because the browser must bring it along when it comes back from the provider's site. */
export function oidcCookie(value: string, maxAge = OIDC_SIGN_IN_TIME): Cookie {
  return { name: OIDC_COOKIE, value, path: '/v1/auth/oidc', sameSite: 'lax', maxAge };
}

export const NO_SESSION_COOKIE = sessionCookie('', 0);
export const NO_OIDC_COOKIE = oidcCookie('', 0);
