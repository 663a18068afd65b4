import type { Cookie } from '../../../platform/domain/caller.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { BROWSER_COOKIE } from './cookies.ts';

export const SESSION_LIFETIME = 12 * HOUR;
/** How long the groups that an identity provider has reported are trusted. */
export const GROUPS_LIFETIME = 5 * MINUTE;
export const ADMIN_TOKEN_LIFETIME = 90 * DAY;
/**
 * Wrong passwords for one name. A guesser whose windows straddle one of the name's gets twice its share into that,
 * which must stay below `fromNewNetworks`, or it could lock the user out of new networks on its own.
 */
export const GUESSES = { window: 15 * MINUTE, perGuesser: 5, fromNewNetworks: 20 };
/** How long after a sign-in a network or a browser counts as one of the user's own. */
export const FAMILIAR_FOR = 90 * DAY;
export const ATTEMPTS = { window: MINUTE, perAddress: 30 };

/** What counts as one caller: an IPv4 address, or an IPv6 /64, since a single machine can pick any address in that. */
export function networkOf(address: string): string {
  // Some proxies add the caller's port.
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)(?::\d+)?$/i.exec(address)?.[1];
  if (ipv4) return ipv4;
  const [head = [], tail = []] = address
    .replace(/^\[(.*)\](?::\d+)?$/, '$1')
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  const prefix = [...head, ...zeros, ...tail].slice(0, 4);
  return `${prefix.map((group) => parseInt(group, 16).toString(16)).join(':')}::/64`;
}

/** Signs nobody in. It tells a user's browser from a guesser at the same address, as behind a proxy or in an office. */
export function browserCookie(value: string): Cookie {
  return { name: BROWSER_COOKIE, value, path: '/v1/auth/login', sameSite: 'strict', maxAge: FAMILIAR_FOR };
}
