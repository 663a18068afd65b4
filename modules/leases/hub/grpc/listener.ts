import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import https from 'node:https';
import { isIPv6, type AddressInfo, type Socket } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { createSecureContext, type SecureContext, type TLSSocket } from 'node:tls';
import type { KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import type { Address } from '../../../../platform/cli/arguments.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { refuseMalformedHttp } from '../../../../platform/hub/http/problems.ts';
import { PEER_NAME } from '../../adapters/tunnels/peer.ts';
import type { GrpcConfig } from '../context.ts';

const TIMEOUTS = { handshakeTimeout: 20_000, headersTimeout: 20_000, requestTimeout: 60_000 };

export interface Protocols {
  http2: (socket: TLSSocket) => void;
  http1: RequestListener;
}

/** One TLS port for two protocols, told apart by ALPN. */
export class TlsListener {
  readonly #server = https.createServer({
    ...TIMEOUTS,
    // For the connections that are not pinged: HTTP/1.1, and HTTP/2 once it is closing.
    keepAlive: true,
    keepAliveInitialDelay: 30_000,
    ALPNProtocols: ['h2', 'http/1.1'],
    SNICallback: (name, choose) => {
      choose(null, name === PEER_NAME ? this.#forPeers : undefined);
    },
  });
  readonly #sockets = new Set<Socket>();
  #forPeers: SecureContext | undefined;

  constructor() {
    this.#server.on('clientError', refuseMalformedHttp).on('connection', (socket: Socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
  }

  /** For new connections. */
  present(certificate: KeyPair, forPeers?: KeyPair): void {
    this.#server.setSecureContext({ cert: certificate.cert, key: certificate.key });
    this.#forPeers = forPeers && createSecureContext({ cert: forPeers.cert, key: forPeers.key });
  }

  /** Returns the port. Call `serve` before anything else is awaited. */
  async listen({ listen, mayMove }: Pick<GrpcConfig, 'listen' | 'mayMove'>): Promise<number> {
    try {
      await once(this.#server.listen(listen.port, listen.host), 'listening');
      return (this.#server.address() as AddressInfo).port;
    } catch (error) {
      if (mayMove && (error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
        return this.listen({ listen: { ...listen, port: 0 } });
      }
      throw new SetupError(
        `Cannot listen on ${formatAddress(listen)}: ${messageOf(error)}. Choose another address with --grpc-listen.`,
      );
    }
  }

  serve({ http1, http2 }: Protocols): void {
    const server = this.#server;
    const [parseHttp1] = server.listeners('secureConnection') as [(socket: TLSSocket) => void];
    server.off('secureConnection', parseHttp1).on('request', http1);
    server.on('secureConnection', (socket: TLSSocket) => {
      if (socket.alpnProtocol === 'h2') http2(socket.on('error', () => undefined));
      else parseHttp1.call(server, socket);
    });
  }

  /** Open connections stay. */
  stopAccepting(): void {
    this.#server.close();
  }

  /** Gives the open connections some milliseconds to end by themselves. */
  async closeConnections(patience: number): Promise<void> {
    this.#server.closeIdleConnections();
    const deadline = setTimeout(() => {
      for (const socket of this.#sockets) socket.destroy();
    }, patience);
    await Promise.all([...this.#sockets].map((socket) => new Promise((resolve) => socket.once('close', resolve))));
    clearTimeout(deadline);
  }
}

const EVERY_INTERFACE = ['0.0.0.0', '::'];

export function formatAddress({ host, port }: Address): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The host that goes into config files and into the certificate. */
export function advertisedHost({ listen, advertise }: GrpcConfig, publicUrl: URL | undefined): string {
  if (advertise) return advertise.host;
  if (!EVERY_INTERFACE.includes(listen.host)) return listen.host;
  return publicUrl?.hostname.replace(/^\[(.*)\]$/, '$1') ?? hostname();
}

/** Where other replicas reach this one, unless a flag says. In a pod that is the pod's IP address. */
export function ownHost({ host }: Address): string {
  if (!EVERY_INTERFACE.includes(host)) return host;
  const addresses = Object.values(networkInterfaces())
    .flatMap((entries = []) => entries)
    .filter(({ internal, scopeid }) => !internal && !scopeid);
  const usable = addresses.find(({ family }) => family === 'IPv4') ?? (host === '::' ? addresses[0] : undefined);
  return usable?.address ?? '127.0.0.1';
}
