import { text } from 'node:stream/consumers';
import { StringDecoder } from 'node:string_decoder';
import { messageOf } from '../../domain/text.ts';
import { HttpClient, isConnectionLost, type HttpResponse } from '../outbound/client.ts';
import { through, type ProxyServer } from '../outbound/proxy.ts';
import { onAbort, pause, unlessAborted } from '../waiting.ts';
import type { Access, Credentials } from './credentials.ts';
import { KubeError, refusal } from './errors.ts';

/** Seconds. */
const DEFAULT_TIME_LIMIT = 30;
const LONGEST_RETRY_AFTER = 10;
const MOST_ATTEMPTS = 5;
/** An idle connection is dropped well before the API server or a load balancer would drop it under a request. */
const KEEP_ALIVE_MS = 30_000;

export interface ApiRequest {
  method: string;
  /** With its query. */
  path: string;
  body?: unknown;
  contentType?: string;
  accept?: string;
  /** Seconds for everything: credentials, retries and the whole answer. */
  timeLimit?: number;
  /** False where 429 is an answer, and not a request to slow down. */
  waitIfThrottled?: boolean;
  onAccepted?: () => void;
}

/** HTTP to one API server. Every failure is a KubeError. */
export class Transport {
  readonly server: string;
  readonly #credentials: Credentials;
  readonly #proxy: ProxyServer | undefined;
  readonly #client = new HttpClient({ keepAliveTimeout: KEEP_ALIVE_MS });
  readonly #closed = new AbortController();

  constructor(server: string, credentials: Credentials, proxy?: ProxyServer) {
    this.server = server.replace(/\/+$/, '');
    this.#credentials = credentials;
    this.#proxy = proxy;
  }

  /** The body of a successful answer, as it arrives. Nothing is sent once one of `fences` has fired. */
  async *stream(request: ApiRequest, fences: readonly AbortSignal[]): AsyncGenerator<string> {
    const failure = (reason: string, cause: string): KubeError =>
      new KubeError(0, reason, `${request.method} ${this.server}${request.path.replace(/\?.*/, '')}: ${cause}`);
    const ended = new AbortController();
    const { timeLimit = DEFAULT_TIME_LIMIT } = request;
    const timer = setTimeout(() => {
      ended.abort(failure('Timeout', `no complete answer within ${timeLimit} s${through(this.#proxy)}`));
    }, timeLimit * 1000);
    const subscriptions = [this.#closed.signal, ...fences].map((fence) =>
      onAbort(fence, () => {
        ended.abort(failure('Aborted', 'the request was called off'));
      }),
    );

    try {
      const { body } = await this.#sendUntilAccepted(request, ended.signal);
      request.onAccepted?.();
      const decoder = new StringDecoder();
      for await (const chunk of body as AsyncIterable<Buffer>) yield decoder.write(chunk);
    } catch (error) {
      ended.signal.throwIfAborted();
      throw error instanceof KubeError ? error : failure('Network', messageOf(error) + through(this.#proxy));
    } finally {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    }
  }

  async access(): Promise<Access & { proxy?: ProxyServer }> {
    return { ...(await this.#credentials.current()), proxy: this.#proxy };
  }

  close(): void {
    this.#closed.abort();
    this.#client.close();
  }

  /** Repeats only what the server has certainly not carried out, and reads. */
  async #sendUntilAccepted(request: ApiRequest, signal: AbortSignal): Promise<HttpResponse> {
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const access = this.#credentials.current();
      const response = await this.#send(request, await unlessAborted(access.catch(explain), signal), signal);
      const { status } = response;
      if (status >= 200 && status < 300) return response;

      const error = refusal(status, await text(response.body));
      if (status === 401 && attempt === 1) this.#credentials.discard(access);
      else if (status === 429 && request.waitIfThrottled !== false && attempt < MOST_ATTEMPTS)
        await pause(retryAfter(response), signal);
      else throw error;
    }
  }

  async #send(request: ApiRequest, access: Access, signal: AbortSignal): Promise<HttpResponse> {
    const { method, accept = 'application/json', contentType = 'application/json' } = request;
    const url = new URL(this.server + request.path);
    const body = request.body === undefined ? undefined : JSON.stringify(request.body);
    const headers = { ...access.headers, accept, 'user-agent': 'allot', ...(body && { 'content-type': contentType }) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#client.send({ url, method, headers, body, tls: access.tls, proxy: this.#proxy, signal });
      } catch (error) {
        // A pooled connection may have been closed just as it was picked up.
        if (method !== 'GET' || !isConnectionLost(error) || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }
}

function explain(error: unknown): never {
  throw new KubeError(0, 'Credentials', `Cannot get credentials for the cluster: ${messageOf(error).trim()}`);
}

function retryAfter(response: HttpResponse): number {
  const seconds = Number(response.headers['retry-after']);
  return seconds >= 0 ? Math.min(seconds, LONGEST_RETRY_AFTER) : 1;
}
