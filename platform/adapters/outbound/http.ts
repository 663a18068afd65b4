// The one way out: every URL that a user supplies is called through here.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../domain/text.ts';
import { DestinationRefused, isLoopback, type Destinations } from './destinations.ts';

/** Certificates and keys are PEM text. */
export interface TlsOptions {
  ca?: string;
  cert?: string;
  key?: string;
  insecureSkipVerify?: boolean;
}

export interface OutboundRequest {
  url: URL;
  /** GET unless given. */
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  tls?: TlsOptions;
  /** Seconds for the whole exchange, body included. */
  timeout: number;
  /** Of the body after decompression. */
  maxBytes: number;
  signal?: AbortSignal;
}

/** A redirect is returned like any other reply, and not followed. */
export interface OutboundResponse {
  status: number;
  headers: IncomingMessage['headers'];
  body: string;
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
  try {
    request.signal?.throwIfAborted();
    destinations.check(request.url);
    const response = await send(destinations, request, controller.signal);
    const body = await readBody(response, request.maxBytes);
    return { status: response.statusCode ?? 0, headers: response.headers, body };
  } catch (error) {
    request.signal?.throwIfAborted();
    if (error instanceof OutboundError) throw error;
    if (error instanceof DestinationRefused) throw new OutboundError('refused', error.message);
    if (controller.signal.aborted) throw new OutboundError('timeout', `no complete answer within ${request.timeout}s`);
    const message = messageOf(error).trim();
    throw new OutboundError('network', message === 'aborted' ? 'the answer was cut short' : message);
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener('abort', abort);
  }
}

function send(destinations: Destinations, request: OutboundRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const { url, method, body, tls: { insecureSkipVerify, ...certificates } = {} } = request;
  // On loopback, compressing costs both ends more time than it saves.
  const encoding = isLoopback(url.hostname) ? 'identity' : 'gzip';
  // Node works out the length by itself for a POST, but not for a DELETE.
  const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
  const headers = { 'accept-encoding': encoding, ...request.headers, ...length };
  const options = { method, headers, signal, lookup: destinations.lookup, rejectUnauthorized: !insecureSkipVerify };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { ...options, ...certificates }, resolve)
      .on('error', reject)
      .end(body);
  });
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<string> {
  const { statusCode, headers } = response;
  // A reply without a body may still name an encoding, and no bytes are not valid gzip.
  const isEmpty = statusCode === 204 || statusCode === 304 || headers['content-length'] === '0';
  const isPacked = headers['content-encoding'] === 'gzip' && !isEmpty;
  // A failure of either stream reaches the loop below, so the callback has nothing to do.
  const body: Readable = isPacked ? pipeline(response, createGunzip(), () => undefined) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new OutboundError('too-large', `the answer is larger than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
