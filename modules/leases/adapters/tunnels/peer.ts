// Passes a router stream on to the replica that holds its tunnel.
import { once } from 'node:events';
import { connect, type IncomingHttpHeaders } from 'node:http2';
import type { Duplex } from 'node:stream';
import { Problem } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { FLOW_WINDOW } from '../../domain/tunnels.ts';
import { keepAlive, relay } from './relay.ts';

/** What a replica asks for in the TLS handshake. It gets a certificate from the hub's own authority. */
export const PEER_NAME = 'replica.allot.invalid';
/** Marks a forwarded stream, so that a wrong --grpc-peer-address cannot make a loop. */
export const FORWARDED_HEADER = 'allot-forwarded';

/** The gRPC status with which the other replica ended the stream. */
export class PeerRefusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Forwarding {
  address: string;
  /** PEM. */
  authority: string;
  token: string;
  stream: Duplex;
  signal: AbortSignal;
}

/** Each stream has a connection of its own, so that one tunnel's traffic never holds up another's. */
export async function forwardToPeer({ address, authority, token, stream, signal }: Forwarding): Promise<void> {
  const settings = { initialWindowSize: FLOW_WINDOW };
  const session = connect(`https://${address}`, { ca: authority, servername: PEER_NAME, settings });
  keepAlive(session);
  session.on('error', () => undefined);
  session.once('connect', () => {
    session.setLocalWindowSize(FLOW_WINDOW);
  });
  const peer = session.request({
    ':method': 'POST',
    ':path': '/jumpstarter.v1.RouterService/Stream',
    'content-type': 'application/grpc',
    te: 'trailers',
    authorization: `Bearer ${token}`,
    [FORWARDED_HEADER]: 'true',
  });
  let trailers: IncomingHttpHeaders = {};
  peer.on('error', () => undefined).on('trailers', (received: IncomingHttpHeaders) => (trailers = received));
  signal.addEventListener('abort', () => {
    session.destroy();
  });
  void relay(stream, peer, signal).then(() => peer.end());

  const cause = await Promise.race([relay(peer, stream, signal), once(peer, 'close')]).then(
    () => 'the connection was closed',
    messageOf,
  );
  const { 'grpc-status': code, 'grpc-message': message = '' } = trailers;
  if (code === undefined) {
    throw new Problem(503, 'replica_gone', `Cannot reach the replica that holds this tunnel, at ${address}: ${cause}`);
  }
  if (code !== '0') throw new PeerRefusal(Number(code), decodeURIComponent(String(message)));
}
