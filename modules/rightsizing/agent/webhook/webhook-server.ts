import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { answerAdmission, parseAdmissionRequest, type ReviewPod } from './admission.ts';

/** The API server takes no object above 3 MiB. */
const MOST_BYTES = 4 * MIB;
/** Seconds. By then the API server has long stopped waiting. */
const TIME_LIMIT = 10;
/** Seconds. Longer than the API server keeps an idle connection, so that none is closed under a review. */
const KEEP_ALIVE = 120;
/** Seconds that reviews in flight get to finish. */
const STOP_WITHIN = 2;

export interface WebhookServerOptions {
  listen: { host: string; port: number };
  /** Asked for each new connection. Without one, the handshake fails and the API server goes on without the webhook. */
  certificate: () => KeyPair | undefined;
  review: ReviewPod;
  log: Logger;
}

export interface RunningWebhook {
  port: number;
  stop: () => Promise<void>;
}

export async function startWebhook(options: WebhookServerOptions): Promise<RunningWebhook> {
  const { listen, log } = options;
  const limits = {
    handshakeTimeout: TIME_LIMIT * 1000,
    headersTimeout: TIME_LIMIT * 1000,
    requestTimeout: TIME_LIMIT * 1000,
    keepAliveTimeout: KEEP_ALIVE * 1000,
  };
  const server = createServer(limits, (request, response) => {
    handle(request, response, options).catch((error: unknown) => {
      log.debug({ error: messageOf(error) }, 'a review was broken off');
      response.destroy();
    });
  });
  followCertificate(server, options);

  await once(server.listen(listen.port, listen.host), 'listening').catch((error: unknown) => {
    throw new SetupError(`The webhook cannot listen on ${listen.host}:${listen.port}: ${messageOf(error)}`);
  });
  return { port: (server.address() as AddressInfo).port, stop: () => stop(server) };
}

/** SNICallback would not do: a client that calls an IP address sends no name. */
function followCertificate(server: Server, { certificate, log }: WebhookServerOptions): void {
  let loaded: KeyPair | undefined;
  server.prependListener('connection', () => {
    const pair = certificate();
    if (!pair || (pair.cert === loaded?.cert && pair.key === loaded.key)) return;
    loaded = pair;
    try {
      server.setSecureContext({ cert: pair.cert, key: pair.key });
    } catch (error) {
      log.error({ error: messageOf(error) }, 'cannot use the new certificate');
    }
  });
}

async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  options: WebhookServerOptions,
): Promise<void> {
  const { status, body } = await answer(request, options);
  if (status === 400 || status === 413) options.log.warn({ reason: body }, 'could not answer a review');
  const isText = typeof body === 'string';
  response.writeHead(status, { 'Content-Type': isText ? 'text/plain' : 'application/json' });
  response.end(isText ? body : JSON.stringify(body));
}

async function answer(
  request: IncomingMessage,
  { review, log }: WebhookServerOptions,
): Promise<{ status: number; body: string | object }> {
  const route = `${request.method ?? ''} ${request.url?.split('?')[0] ?? ''}`;
  if (route === 'GET /healthz') return { status: 200, body: 'ok' };
  if (route !== 'POST /mutate-v1-pod') return { status: 404, body: 'Not found' };

  const text = await readBody(request);
  if (text === undefined) return { status: 413, body: `The body is larger than ${MOST_BYTES} bytes` };
  const admission = parseAdmissionRequest(text);
  if (!admission) return { status: 400, body: 'The body is not an AdmissionReview' };
  return { status: 200, body: answerAdmission(admission, review, log) };
}

/** Undefined when it is too large. The excess is read and dropped, so that the sender gets to see the refusal. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MOST_BYTES) chunks.push(chunk);
  }
  return size <= MOST_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

async function stop(server: Server): Promise<void> {
  const impatience = setTimeout(() => {
    server.closeAllConnections();
  }, STOP_WITHIN * 1000);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(impatience);
}
