// The one way out: every URL that a user supplies is called through here.
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../domain/text.ts';
import { isConnectionLost, type HttpRequest, type HttpResponse, type TlsOptions } from './client.ts';
import { DestinationRefused, type Destinations } from './destinations.ts';
import { isLoopback } from './hosts.ts';
import { proxyFor, through, type ProxyServer } from './proxy.ts';

export type { TlsOptions };

export interface OutboundRequest extends Pick<HttpRequest, 'url' | 'method' | 'body' | 'tls' | 'signal'> {
  headers?: HttpRequest['headers'];
  /** In place of the one that the environment names. */
  proxy?: ProxyServer;
  /** Seconds for the whole exchange, body included. */
  timeout: number;
  /** Of the body after decompression. */
  maxBytes: number;
  /** Gets the body of a 200 as it arrives, in place of the response. If it throws, the exchange fails. */
  receive?: (bytes: Buffer) => void;
}

/** A redirect is returned like any other reply, and not followed. */
export interface OutboundResponse extends Omit<HttpResponse, 'body'> {
  body: string;
  /** Over plain HTTP, a refusal may be this proxy's own. */
  proxy?: ProxyServer;
}

export class OutboundError extends Error {
  readonly kind: 'refused' | 'timeout' | 'too-large' | 'network';

  constructor(kind: OutboundError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

export function get(
  destinations: Destinations,
  request: Omit<OutboundRequest, 'method' | 'body'>,
): Promise<OutboundResponse> {
  return exchange(destinations, request);
}

export async function exchange(destinations: Destinations, request: OutboundRequest): Promise<OutboundResponse> {
  const controller = new AbortController();
  const abort = (): void => {
    controller.abort();
  };
  const timer = setTimeout(abort, request.timeout * 1000);
  request.signal?.addEventListener('abort', abort);
  // On loopback, compressing costs both ends more time than it saves.
  const headers = { 'accept-encoding': isLoopback(request.url.hostname) ? 'identity' : 'gzip', ...request.headers };
  let proxy: ProxyServer | undefined;
  let response: HttpResponse | undefined;
  try {
    request.signal?.throwIfAborted();
    proxy = request.proxy ?? proxyFor(request.url);
    response = await destinations.send({ ...request, headers, proxy, signal: controller.signal });
    return { ...response, body: await readBody(response, request), proxy };
  } catch (error) {
    request.signal?.throwIfAborted();
    if (error instanceof OutboundError) throw error;
    if (error instanceof DestinationRefused) throw new OutboundError('refused', error.message);
    if (controller.signal.aborted)
      throw new OutboundError('timeout', `no complete answer within ${request.timeout}s${through(proxy)}`);
    const cause = response && isConnectionLost(error) ? 'the answer was cut short' : messageOf(error).trim();
    throw new OutboundError('network', cause + through(proxy));
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener('abort', abort);
  }
}

async function readBody(
  { status, headers, body }: HttpResponse,
  { maxBytes, receive }: OutboundRequest,
): Promise<string> {
  // A reply without a body may still name an encoding, and no bytes are not valid gzip.
  const isEmpty = status === 204 || status === 304 || headers['content-length'] === '0';
  const isPacked = headers['content-encoding'] === 'gzip' && !isEmpty;
  // A failure of either stream reaches the loop below, so the callback has nothing to do.
  const unpacked: Readable = isPacked ? pipeline(body, createGunzip(), () => undefined) : body;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of unpacked as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new OutboundError('too-large', `the answer is larger than ${maxBytes} bytes`);
    if (receive && status === 200) receive(chunk);
    else chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
