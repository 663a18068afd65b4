// The one HTTP client. It keeps connections open, speaks to proxies, and follows no redirect.
import type { IncomingHttpHeaders } from 'node:http';
import type { LookupFunction } from 'node:net';
import { unescape } from 'node:querystring';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type * as Undici from 'undici';
import { getOrCreate } from '../../domain/collections.ts';
import { unlessAborted } from '../waiting.ts';
import type { ProxyServer } from './proxy.ts';

/** For a socket with its TLS handshake, and again for a proxy's tunnel. */
const CONNECT_WITHIN_MS = 10_000;
/** Each rotation of a certificate leaves a pool behind. */
const MOST_POOLS = 100;
const CONNECTION_LOST = ['UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH', 'ECONNRESET', 'EPIPE'];
const TIMED_OUT = ['UND_ERR_CONNECT_TIMEOUT', 'UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'];

/** Certificates and keys are PEM text. */
export interface TlsOptions {
  ca?: string;
  cert?: string;
  key?: string;
  /** The name in the server's certificate, where that is not the URL's. */
  servername?: string;
  insecureSkipVerify?: boolean;
}

export type RequestHeaders = Record<string, string | string[]>;

export interface HttpRequest {
  /** A user and password in it are sent as basic authentication. */
  url: URL;
  /** Replaces the URL's path and query, for those that a URL would rewrite. */
  path?: string;
  /** GET unless given. */
  method?: string;
  /** Of two names that differ only in case, the later one counts. */
  headers?: RequestHeaders;
  body?: string | Uint8Array;
  tls?: TlsOptions;
  proxy?: ProxyServer;
  /** Seconds that the server may send nothing. Without it, only `signal` ends the wait. */
  longestSilence?: number;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** Read it to its end or destroy it, to free the connection. */
  body: Readable;
}

interface ClientOptions {
  /** For direct connections. A proxy looks names up by itself. */
  lookup?: LookupFunction;
  keepAliveTimeout?: number;
}

export class HttpClient {
  readonly #options: ClientOptions;
  readonly #pools = new Map<string, Undici.Dispatcher>();

  constructor(options: ClientOptions = {}) {
    this.#options = options;
  }

  async send(request: HttpRequest): Promise<HttpResponse> {
    const { url, path = url.pathname + url.search, method = 'GET', body, longestSilence = 0, signal } = request;
    // Loading it takes a tenth of a second, which a command that calls nothing is spared.
    const undici = await import('undici');
    // A connection is free one turn after its last answer. Sooner, the next call would open a second one.
    await nextTurn();
    signal?.throwIfAborted();
    const sent = this.#poolFor(request, undici).request({
      origin: url.origin,
      path,
      method,
      headers: headersOf(request),
      body,
      headersTimeout: longestSilence * 1000,
      bodyTimeout: longestSilence * 1000,
      signal,
    });
    // undici heeds a signal only once it has a connection.
    const response = await (signal ? unlessAborted(sent, signal) : sent);
    return { status: response.statusCode, headers: joinRepeated(response.headers), body: response.body };
  }

  /** Also ends the requests that are under way. */
  close(): void {
    for (const pool of this.#pools.values()) void pool.destroy();
    this.#pools.clear();
  }

  #poolFor({ tls = {}, proxy }: HttpRequest, undici: typeof Undici): Undici.Dispatcher {
    return getOrCreate(this.#pools, JSON.stringify([tls, proxy?.url]), () => {
      if (this.#pools.size >= MOST_POOLS) this.#closeOldestPool();
      return this.#openPool(tls, proxy, undici);
    });
  }

  #openPool(tls: TlsOptions, proxy: ProxyServer | undefined, undici: typeof Undici): Undici.Dispatcher {
    const { lookup, keepAliveTimeout } = this.#options;
    const { insecureSkipVerify, ...certificates } = tls;
    const connect = { ...certificates, rejectUnauthorized: !insecureSkipVerify, timeout: CONNECT_WITHIN_MS };
    if (!proxy) return new undici.Agent({ connect: { ...connect, lookup }, keepAliveTimeout });
    return new undici.ProxyAgent({
      uri: proxy.url.href,
      token: basicAuthOf(proxy.url),
      requestTls: connect,
      keepAliveTimeout,
      // Most proxies open tunnels only to port 443, so plain HTTP is handed to them as it is.
      proxyTunnel: false,
      clientFactory: (origin, options) => new undici.Pool(origin, { ...options, headersTimeout: CONNECT_WITHIN_MS }),
    });
  }

  #closeOldestPool(): void {
    for (const [key, pool] of [...this.#pools].slice(0, 1)) {
      this.#pools.delete(key);
      void pool.close();
    }
  }
}

/**
 * undici parses HTTP in WebAssembly, and optimizing that takes V8 35 MB and more time than it saves. This holds for the
 * whole process, so it is not for one that may run the embedded database.
 */
export function skipWasmOptimizer(): void {
  setFlagsFromString('--liftoff-only');
}

export function isConnectionLost(error: unknown): boolean {
  return CONNECTION_LOST.includes(codeOf(error));
}

export function isTimeout(error: unknown): boolean {
  return TIMED_OUT.includes(codeOf(error));
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

function headersOf({ url, headers = {} }: HttpRequest): RequestHeaders {
  const authorization = basicAuthOf(url);
  const all = Object.entries({ ...(authorization && { authorization }), ...headers });
  return Object.fromEntries(new Map(all.map((header) => [header[0].toLowerCase(), header])).values());
}

function basicAuthOf({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64')}`;
}

/** Cookies are the one header whose values a comma cannot join. */
function joinRepeated(headers: Undici.Dispatcher.ResponseData['headers']): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value = []]) => {
      const values = [value].flat();
      return [name, name === 'set-cookie' ? values : [...new Set(values)].join(', ')];
    }),
  );
}
