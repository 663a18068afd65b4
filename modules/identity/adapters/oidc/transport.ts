import type { CustomFetch } from 'openid-client';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import type { Destinations } from '../../../../platform/adapters/outbound/destinations.ts';
import { exchange } from '../../../../platform/adapters/outbound/http.ts';

const LIMITS = { timeout: 10, maxBytes: MIB };

/** The provider said neither yes nor no. */
export class ProviderUnavailable extends Error {}

/** Makes the library's calls obey the hub's rules for outbound traffic, also to URLs that discovery names. */
export function fetchThrough(destinations: Destinations, ca: string | undefined): CustomFetch {
  return async (target, { method, headers, body: form }) => {
    const url = new URL(target);
    const body = form instanceof URLSearchParams ? form.toString() : undefined;
    const reply = await exchange(destinations, { url, method, headers, body, tls: { ca }, ...LIMITS }).catch(
      (error: unknown) => {
        throw new ProviderUnavailable(`Cannot reach ${url.host}: ${messageOf(error)}`);
      },
    );
    const { status } = reply;
    if (status >= 500 || status === 429) throw new ProviderUnavailable(`${url.host} answered ${status}.`);
    const replyHeaders = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
    return new Response(reply.body || null, { status, headers: replyHeaders });
  };
}
