import { unescape } from 'node:querystring';
import type { CloudAuth } from '../../domain/managed-stores.ts';
import type { OutboundRequest, TlsOptions } from '../outbound/http.ts';

export type Message = Pick<OutboundRequest, 'url' | 'method' | 'body'> & { headers?: Record<string, string> };

/** Signs in with the identity that a cloud gives this process. */
export interface Signer {
  type: CloudAuth;
  cloud: string;
  /** How to give it one. */
  fix: string;
  /** Gives all the headers to send, the signature or token among them. */
  sign: (message: Message) => Promise<Record<string, string>>;
}

/** What a message tells people to change. */
export type SettingNames = Record<'timeout' | 'credentials', string>;

export interface ConnectionOptions {
  /** What comes before `/api/v1/query`. It may hold a user and password, and parameters for every query. */
  url: URL;
  /** Called for each query, so that the token can be replaced while Allot runs. */
  bearerToken?: () => string;
  /** `user:password`. */
  basicAuth?: string;
  sign?: Signer;
  /** How to call a server that stands in front of the store, such as Kubernetes' API server. */
  gateway?: () => Promise<Pick<OutboundRequest, 'headers' | 'tls' | 'proxy'>>;
  headers?: Record<string, string>;
  tls?: TlsOptions;
  /** Seconds for one query. */
  timeout: number;
  /** How many queries may be under way at once. */
  concurrency: number;
  /** The most steps that one query may ask for. */
  maxPoints?: number;
  /** Never to use remote read. */
  queryApiOnly?: boolean;
  /** The flags, unless given. */
  settingNames?: Partial<SettingNames>;
}

/** Where the store is and how to sign in to it, kept apart from what may be shown. */
export class Connection {
  /** Safe for messages and logs: no user, password or parameters. */
  readonly displayUrl: string;
  readonly #options: ConnectionOptions;
  /** `user:password`, or empty. */
  readonly #basic: string;
  /** The last two, since a query may still be under way with the one before. */
  #sessionTokens: string[] = [];

  constructor(options: ConnectionOptions) {
    const { origin, pathname, username, password } = options.url;
    // People paste the address of the query page or of the API itself.
    this.displayUrl = origin + pathname.replace(/\/(?:graph|api\/v1(?:\/query(?:_range)?)?)?\/*$/, '');
    this.#options = options;
    this.#basic = options.basicAuth ?? (username || password ? `${unescape(username)}:${unescape(password)}` : '');
  }

  urlOf(endpoint: string, parameters: Record<string, string>): URL {
    const url = new URL(`${this.displayUrl}/api/v1/${endpoint}`);
    const search = new URLSearchParams([...this.#options.url.searchParams, ...Object.entries(parameters)]).toString();
    // Whoever checks a signature may take a plus for itself, and not for a space.
    url.search = this.#options.sign ? search.replaceAll('+', '%20') : search;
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

  async signedHeaders(message: Message): Promise<Record<string, string>> {
    const headers = (await this.#options.sign?.sign(message)) ?? message.headers ?? {};
    const token = headers['x-amz-security-token'] ?? /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1];
    if (token && !this.#sessionTokens.includes(token))
      this.#sessionTokens = [token, ...this.#sessionTokens.slice(0, 1)];
    return headers;
  }

  /** Some proxies, and AWS, repeat the credentials that they were sent. */
  redact(text: string): string {
    return this.#secrets().reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }

  /** Makes the store's own words fit for a message. */
  quote(text: string): string {
    const line = this.redact(text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    // VictoriaMetrics repeats the whole query first, and names the cause last.
    return (line.length > 300 ? `${line.slice(0, 80)} ... ${line.slice(-220)}` : line).replace(/\p{Cs}/gu, '');
  }

  #secrets(): string[] {
    const { headers = {}, url } = this.#options;
    const credential = this.headers().authorization?.split(' ').at(-1) ?? '';
    const password = this.#basic.slice(this.#basic.indexOf(':') + 1);
    // Short values are tenant names and the like, and hiding them would garble messages.
    const others = [...Object.values(headers), ...url.searchParams.values()].filter((value) => value.length >= 8);
    return [credential, password, ...this.#sessionTokens, ...others]
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
  }
}
