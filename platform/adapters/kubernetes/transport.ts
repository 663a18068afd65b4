import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../domain/text.ts';
import type { Access, Credentials } from './credentials.ts';
import { KubeError, refusal } from './errors.ts';
import { onAbort, pause, unlessAborted } from '../waiting.ts';

/** Seconds. */
const DEFAULT_TIME_LIMIT = 30;
const LONGEST_RETRY_AFTER = 10;
const MOST_ATTEMPTS = 5;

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
  readonly #closed = new AbortController();

  constructor(server: string, credentials: Credentials) {
    this.server = server.replace(/\/+$/, '');
    this.#credentials = credentials;
  }

  /** The body of a successful answer, as it arrives. Nothing is sent once one of `fences` has fired. */
  async *stream(request: ApiRequest, fences: readonly AbortSignal[]): AsyncGenerator<string> {
    const failure = (reason: string, cause: string): KubeError =>
      new KubeError(0, reason, `${request.method} ${this.server}${request.path.replace(/\?.*/, '')}: ${cause}`);
    const ended = new AbortController();
    const { timeLimit = DEFAULT_TIME_LIMIT } = request;
    const timer = setTimeout(() => {
      ended.abort(failure('Timeout', `no complete answer within ${timeLimit} s`));
    }, timeLimit * 1000);
    const subscriptions = [this.#closed.signal, ...fences].map((fence) =>
      onAbort(fence, () => {
        ended.abort(failure('Aborted', 'the request was called off'));
      }),
    );

    try {
      const response = await this.#sendUntilAccepted(request, ended.signal);
      request.onAccepted?.();
      yield* response.setEncoding('utf8') as AsyncIterable<string>;
    } catch (error) {
      ended.signal.throwIfAborted();
      throw error instanceof KubeError ? error : failure('Network', messageOf(error));
    } finally {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    }
  }

  close(): void {
    this.#closed.abort();
    this.#credentials.close();
  }

  /** Repeats only what the server has certainly not carried out, and reads. */
  async #sendUntilAccepted(request: ApiRequest, signal: AbortSignal): Promise<http.IncomingMessage> {
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const access = this.#credentials.current();
      const response = await this.#send(request, await unlessAborted(access.catch(explain), signal), signal);
      const status = response.statusCode ?? 0;
      if (status >= 200 && status < 300) return response;

      const error = refusal(status, await text(response));
      if (status === 401 && attempt === 1) this.#credentials.discard(access);
      else if (status === 429 && request.waitIfThrottled !== false && attempt < MOST_ATTEMPTS)
        await pause(retryAfter(response), signal);
      else throw error;
    }
  }

  #send(request: ApiRequest, access: Access, signal: AbortSignal): Promise<http.IncomingMessage> {
    signal.throwIfAborted();
    const { method, accept = 'application/json', contentType = 'application/json' } = request;
    const body = request.body === undefined ? undefined : JSON.stringify(request.body);
    const headers: http.OutgoingHttpHeaders = { ...access.headers, Accept: accept, 'User-Agent': 'allot' };
    if (body !== undefined) {
      headers['Content-Type'] = contentType;
      headers['Content-Length'] = Buffer.byteLength(body);
    }
    const protocol = this.server.startsWith('https:') ? https : http;

    return new Promise((resolve, reject) => {
      let isAnswered = false;
      const sent = protocol.request(this.server + request.path, { method, headers, agent: access.agent, signal });
      sent.on('response', (response) => {
        isAnswered = true;
        resolve(response);
      });
      sent.on('error', (error) => {
        // A pooled connection may have been closed just as it was picked up.
        const isStale = sent.reusedSocket && !isAnswered && !signal.aborted;
        if (isStale && method === 'GET') resolve(this.#send(request, access, signal));
        else reject(error);
      });
      sent.end(body);
    });
  }
}

function explain(error: unknown): never {
  throw new KubeError(0, 'Credentials', `Cannot get credentials for the cluster: ${messageOf(error).trim()}`);
}

function retryAfter(response: http.IncomingMessage): number {
  const seconds = Number(response.headers['retry-after']);
  return seconds >= 0 ? Math.min(seconds, LONGEST_RETRY_AFTER) : 1;
}
