import { unescape } from 'node:querystring';
import type { TlsOptions } from '../outbound/http.ts';

export interface ConnectionOptions {
  /** What comes before `/api/v1/query`. It may hold a user and password, and parameters for every query. */
  url: URL;
  /** Called for each query, so that the token can be replaced while Allot runs. */
  bearerToken?: () => string;
  /** `user:password`. */
  basicAuth?: string;
  headers?: Record<string, string>;
  tls?: TlsOptions;
  /** Seconds for one query. */
  timeout: number;
  /** How many queries may be under way at once. */
  concurrency: number;
}

/** Where the store is and how to sign in to it, kept apart from what may be shown. */
export class Connection {
  /** Safe for messages and logs: no user, password or parameters. */
  readonly displayUrl: string;
  readonly #options: ConnectionOptions;
  /** `user:password`, or empty. */
  readonly #basic: string;

  constructor(options: ConnectionOptions) {
    const { origin, pathname, username, password } = options.url;
    // People paste the address of the query page or of the API itself.
    this.displayUrl = origin + pathname.replace(/\/(?:graph|api\/v1(?:\/query(?:_range)?)?)?\/*$/, '');
    this.#options = options;
    this.#basic = options.basicAuth ?? (username || password ? `${unescape(username)}:${unescape(password)}` : '');
  }

  urlOf(endpoint: string, parameters: Record<string, string>): URL {
    const url = new URL(`${this.displayUrl}/api/v1/${endpoint}`);
    url.search = new URLSearchParams([...this.#options.url.searchParams, ...Object.entries(parameters)]).toString();
    return url;
  }

  headers(): Record<string, string> {
    const token = this.#options.bearerToken?.();
    const authorization = token
      ? `Bearer ${token}`
      : this.#basic && `Basic ${Buffer.from(this.#basic).toString('base64')}`;
    return {
      accept: 'application/json',
      'user-agent': 'allot',
      ...this.#options.headers,
      ...(authorization && { authorization }),
    };
  }

  /** Makes the store's own words fit for a message. Some proxies repeat the credentials that they were sent. */
  quote(text: string): string {
    const redacted = this.#secrets().reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
    const line = redacted.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    // VictoriaMetrics repeats the whole query first, and names the cause last.
    return (line.length > 300 ? `${line.slice(0, 80)} ... ${line.slice(-220)}` : line).replace(/\p{Cs}/gu, '');
  }

  #secrets(): string[] {
    const { headers = {}, url } = this.#options;
    const credential = this.headers().authorization?.split(' ').at(-1) ?? '';
    const password = this.#basic.slice(this.#basic.indexOf(':') + 1);
    // Short values are tenant names and the like, and hiding them would garble messages.
    const others = [...Object.values(headers), ...url.searchParams.values()].filter((value) => value.length >= 8);
    return [credential, password, ...others].filter(Boolean).sort((a, b) => b.length - a.length);
  }
}
