import { once } from 'node:events';
import http, { type RequestListener, type ServerResponse } from 'node:http';
import https from 'node:https';
import { isIPv6, type AddressInfo } from 'node:net';
import type { Address } from '../../cli/arguments.ts';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import { refuseMalformedHttp } from './problems.ts';

/** How long requests in flight may take to finish at shutdown. */
export const DRAIN_MS = 10_000;
// Idle connections outlast the minute that load balancers commonly keep them, so it is never the hub that hangs up.
const TIMEOUTS = { headersTimeout: 20_000, requestTimeout: 60_000, keepAliveTimeout: 65_000 };

export interface ListenerConfig {
  listen: Address;
  /** PEM text. */
  tls?: { cert: string; key: string };
}

export interface Listener {
  url: string;
  /** Requests that arrived before this are answered now. */
  serve(app: RequestListener): void;
  close(): Promise<void>;
}

export async function listen({ listen: { host, port }, tls }: ListenerConfig): Promise<Listener> {
  const server = createServer(tls);
  const open = new Set<ServerResponse>();
  let app: RequestListener | undefined;
  server.on('clientError', refuseMalformedHttp);
  server.on('request', (request, response) => {
    open.add(response);
    response.on('close', () => open.delete(response));
    app?.(request, response);
  });

  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new SetupError(
      `Cannot listen on ${host}:${port}: ${messageOf(error)}. Choose another address with --listen.`,
    );
  }
  return {
    url: `${tls ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    serve: (handler) => {
      app = handler;
      for (const response of open) app(response.req, response);
    },
    close: async () => {
      for (const response of open) response.shouldKeepAlive = false;
      const deadline = setTimeout(server.closeAllConnections.bind(server), DRAIN_MS);
      await once(server.close(), 'close');
      clearTimeout(deadline);
    },
  };
}

function createServer(tls: ListenerConfig['tls']): http.Server {
  if (!tls) return http.createServer(TIMEOUTS);
  try {
    return https.createServer({ ...TIMEOUTS, ...tls });
  } catch (error) {
    throw new SetupError(`--tls-cert and --tls-key must be a matching PEM certificate and key: ${messageOf(error)}`);
  }
}
