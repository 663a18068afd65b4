// gRPC on Node's own HTTP/2 server. That of grpc-js can neither widen its window nor hand over a stream's bytes.
import { createServer, type IncomingHttpHeaders, type ServerHttp2Session, type ServerHttp2Stream } from 'node:http2';
import type { TLSSocket } from 'node:tls';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { keepAlive } from '../../adapters/tunnels/relay.ts';
import { FLOW_WINDOW } from '../../domain/tunnels.ts';
import { Wire } from './wire.ts';

const STREAMS_PER_CONNECTION = 512;
const LONGEST_IDLE_MS = 5 * MINUTE * 1000;

/** Takes connections whose TLS handshake is done. */
export class Transport {
  readonly #server = createServer({
    settings: { initialWindowSize: FLOW_WINDOW, maxConcurrentStreams: STREAMS_PER_CONNECTION },
    // Beyond its default of 10 MB in flight, Node would refuse a busy connection's new streams.
    maxSessionMemory: Number.MAX_SAFE_INTEGER,
  });
  readonly #methods = new Map<string | undefined, (wire: Wire) => void>();
  readonly #sessions = new Set<ServerHttp2Session>();

  constructor() {
    this.#server.on('stream', this.#dispatch.bind(this)).on('session', (session) => {
      this.#sessions.add(session.once('close', () => this.#sessions.delete(session)));
      session.setLocalWindowSize(FLOW_WINDOW);
      keepAlive(session);
      closeWhenIdle(session);
    });
  }

  serve(path: string, method: (wire: Wire) => void): void {
    this.#methods.set(path, method);
  }

  accept(socket: TLSSocket): void {
    this.#server.emit('connection', socket);
  }

  /** Asks for new calls to go elsewhere. Each connection ends once its calls have. */
  close(): void {
    for (const session of this.#sessions) session.close();
  }

  #dispatch(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): void {
    // An error is followed by `close`, which ends the call.
    stream.on('error', () => undefined);
    if (!headers['content-type']?.startsWith('application/grpc')) {
      if (!stream.closed) stream.respond({ ':status': 415 }, { endStream: true });
      return;
    }
    const wire = new Wire(stream, headers);
    const method = this.#methods.get(headers[':path']);
    if (method) method(wire);
    else wire.finish({ code: 'UNIMPLEMENTED', details: `The hub has no method ${wire.path.slice(0, 200)}.` });
  }
}

/** Node's own timeout counts pings as activity, and a quiet call as none. */
function closeWhenIdle(session: ServerHttp2Session): void {
  let open = 0;
  const startTimer = (): NodeJS.Timeout => setTimeout(session.close.bind(session), LONGEST_IDLE_MS).unref();
  let timer = startTimer();
  session.on('stream', (stream: ServerHttp2Stream) => {
    open++;
    clearTimeout(timer);
    stream.once('close', () => {
      if (--open === 0 && !session.destroyed) timer = startTimer();
    });
  });
  session.once('close', () => {
    clearTimeout(timer);
  });
}
