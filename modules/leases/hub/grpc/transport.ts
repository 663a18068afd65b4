import type { Http2Server, IncomingHttpHeaders, ServerHttp2Session, ServerHttp2Stream } from 'node:http2';
import type { TLSSocket } from 'node:tls';
import { Server, ServerCredentials, type ServerDuplexStream } from '@grpc/grpc-js';
import { keepAlive } from '../../adapters/tunnels/relay.ts';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { FLOW_WINDOW } from '../../domain/tunnels.ts';
import { byteWire, messageWire, type Wire } from './wire.ts';

const LARGEST_REQUEST = 1024 * 1024;
const STREAMS_PER_CONNECTION = 512;

type StreamListener = (stream: ServerHttp2Stream, headers: IncomingHttpHeaders) => void;

/** gRPC on connections whose TLS handshake is done. */
export class Transport {
  readonly #server = new Server({
    'grpc.max_receive_message_length': LARGEST_REQUEST,
    'grpc.max_concurrent_streams': STREAMS_PER_CONNECTION,
    'grpc.max_connection_idle_ms': 5 * MINUTE * 1000,
    'grpc.enable_channelz': 0,
  });
  readonly #injector = this.#server.createConnectionInjector(ServerCredentials.createInsecure());
  readonly #asBytes = new Map<string | undefined, (wire: Wire) => void>();

  constructor() {
    // grpc-js has no option for a server's window, nor for a stream's bytes. Every test fails if this field goes.
    const [http2] = (this.#server as unknown as { http2Servers: Map<Http2Server, unknown> }).http2Servers.keys();
    if (!http2) throw new Error('grpc-js has made no HTTP/2 server.');
    http2.updateSettings({ initialWindowSize: FLOW_WINDOW });
    http2.on('session', (session: ServerHttp2Session) => {
      session.setLocalWindowSize(FLOW_WINDOW);
      keepAlive(session);
    });

    const [asMessages] = http2.listeners('stream') as [StreamListener];
    http2.off('stream', asMessages).on('stream', (stream: ServerHttp2Stream, headers: IncomingHttpHeaders) => {
      const serve = this.#asBytes.get(headers[':path']);
      if (serve) serve(byteWire(stream, headers));
      else asMessages(stream, headers);
    });
  }

  serveMessages(path: string, serve: (wire: Wire) => void): void {
    const asItIs = (bytes: Buffer): Buffer => bytes;
    const handler = (stream: ServerDuplexStream<Buffer, Buffer>): void => {
      serve(messageWire(stream));
    };
    this.#server.register(path, handler, asItIs, asItIs, 'bidi');
  }

  serveBytes(path: string, serve: (wire: Wire) => void): void {
    this.#asBytes.set(path, serve);
  }

  accept(socket: TLSSocket): void {
    this.#injector.injectConnection(socket);
  }

  /** Asks for new calls to go elsewhere. Each connection ends once its calls have. */
  close(): void {
    this.#injector.destroy();
  }
}
