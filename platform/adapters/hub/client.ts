// How the agent and the commands call the hub.
import { createHubClient, type HubClient } from '../../../generated/client.ts';
import { SetupError } from '../../domain/problem.ts';
import { MIB } from '../../domain/quantity.ts';
import { Destinations } from '../outbound/destinations.ts';
import { exchange, OutboundError, type OutboundResponse } from '../outbound/http.ts';
import { HubError, notTheHub, refusal, unreachable } from './errors.ts';

export { HubError, type HubClient };

const DEFAULT_TIMEOUT = 30;
const MAX_REPLY_BYTES = 128 * MIB;
const WITHOUT_BODY = [204, 205, 304];

/** A signed-in user. `cookie` is a name and a value, as they go into the header. */
export interface Session {
  cookie: string;
  csrfToken: string;
}

/** With neither a token nor a session, only the open operations can be called. */
export interface HubOptions {
  /** What comes before `/v1`. It may have a path. */
  url: URL;
  token?: string;
  session?: Session;
  /** PEM text of the authority that signed the hub's certificate. */
  ca?: string;
  /** Takes any certificate, as a ClientConfig may ask. */
  insecure?: boolean;
  /** Seconds for one call. */
  timeout?: number;
}

/** A call that gets no answer rejects with a HubError. One that is aborted rejects with its signal's reason. */
export function connectToHub({ url, token, session, ca, insecure, timeout = DEFAULT_TIMEOUT }: HubOptions): HubClient {
  const secret = token?.trim();
  // `Headers` would refuse such a token too, and quote it.
  if (secret !== undefined && !/^[!-~]+$/.test(secret)) {
    throw new SetupError('The token for the hub must be one word of ASCII, without "Bearer" in front.');
  }
  const baseUrl = baseUrlOf(url);
  const sessionHeaders = session && { cookie: session.cookie, 'x-csrf-token': session.csrfToken };
  const destinations = new Destinations();

  const fetch = async (request: Request): Promise<Response> => {
    const reply = await exchange(destinations, {
      url: new URL(request.url),
      method: request.method,
      headers: {
        accept: 'application/json',
        'user-agent': 'allot',
        ...sessionHeaders,
        ...Object.fromEntries(request.headers),
      },
      body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
      tls: { ca, insecureSkipVerify: insecure },
      timeout,
      maxBytes: MAX_REPLY_BYTES,
      signal: request.signal,
    }).catch((error: unknown) => {
      throw error instanceof OutboundError ? unreachable(baseUrl, error) : error;
    });
    return toResponse(reply, secret ?? session?.cookie.replace(/^[^=]*=/, ''));
  };
  return createHubClient({ baseUrl, token: secret, fetch });
}

/** The same for every way of writing one hub's URL. */
export function baseUrlOf(url: URL): string {
  return url.origin + url.pathname.replace(/(?:\/v1)?\/*$/, '');
}

interface Outcome<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** The body of a 2xx reply. Any other is a HubError, so look for a 304 first where one is expected. */
export async function bodyOf<T>(call: Outcome<T> | Promise<Outcome<T>>): Promise<T> {
  const { data, error, response } = await Promise.resolve(call).catch((failure: unknown) => {
    throw failure instanceof SyntaxError ? notTheHub(200) : failure;
  });
  if (!response.ok) throw refusal(response.status, error);
  return data as T;
}

function toResponse({ status, headers, body }: OutboundResponse, secret: string | undefined): Response {
  const succeeded = status >= 200 && status < 300;
  const isPage = headers['content-type']?.startsWith('text/html') ?? false;
  if ((succeeded && isPage) || status < 200 || status > 599) throw notTheHub(status);

  // Some proxies repeat the credentials that they were sent.
  const text = succeeded || !secret ? body : body.replaceAll(secret, '***');
  const kept = Object.entries(headers).filter(([name]) => name !== 'content-length' && name !== 'content-encoding');
  return new Response(WITHOUT_BODY.includes(status) ? null : text, {
    status,
    headers: kept.flatMap(([name, values = []]) => [values].flat().map((value): [string, string] => [name, value])),
  });
}
