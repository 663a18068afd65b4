import type { Http2Server, ServerHttp2Session } from 'node:http2';
import type { TLSSocket } from 'node:tls';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { KEEPALIVE, PEER_NAME } from '../../adapters/tunnels/peer.ts';
import { MINUTE } from '../../domain/time.ts';
import { FLOW_WINDOW, LARGEST_MESSAGE } from '../../domain/tunnels/limits.ts';

const STREAMS_PER_CONNECTION = 1024;

/** grpc-js, on connections whose TLS handshake is done. */
export class Transport {
  readonly server = new Server({
    ...KEEPALIVE,
    'grpc.max_receive_message_length': LARGEST_MESSAGE,
    'grpc.max_concurrent_streams': STREAMS_PER_CONNECTION,
    'grpc.max_connection_idle_ms': 5 * MINUTE * 1000,
    'grpc.enable_channelz': 0,
  });
  readonly #injector = this.server.createConnectionInjector(ServerCredentials.createInsecure());
  readonly #sessions = new Set<ServerHttp2Session>();

  constructor() {
    // grpc-js has no option for a server's window and no way to its sessions. A test notices if this field goes.
    const { http2Servers } = this.server as unknown as { http2Servers: Map<Http2Server, unknown> };
    for (const http2 of http2Servers.keys()) {
      http2.updateSettings({ initialWindowSize: FLOW_WINDOW });
      http2.on('session', (session) => {
        session.setLocalWindowSize(FLOW_WINDOW);
        this.#sessions.add(session.once('close', () => this.#sessions.delete(session)));
      });
    }
  }

  accept(socket: TLSSocket): void {
    this.#injector.injectConnection(socket);
  }

  /**
   * Asks for new calls to go elsewhere. A closing session of Node's cannot ping, and grpc-js takes that for a dead
   * connection. So this only sends GOAWAY, and not to replicas, whose Node would close the session in turn.
   */
  turnAway(): void {
    for (const session of this.#sessions) {
      if (!session.destroyed && (session.socket as TLSSocket).servername !== PEER_NAME) session.goaway();
    }
  }

  /** Each connection ends once its calls have. */
  close(): void {
    this.#injector.destroy();
  }
}
