// Passes a router stream on to the replica that holds its tunnel.
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Client, credentials, Metadata } from '@grpc/grpc-js';
import { FLOW_WINDOW, LARGEST_MESSAGE } from '../../domain/tunnels/limits.ts';

/** What a replica asks for in the TLS handshake. It gets a certificate from the hub's own authority. */
export const PEER_NAME = 'replica.allot.invalid';
/** Marks a forwarded stream, so that a wrong --grpc-peer-address cannot make a loop. */
export const FORWARDED_HEADER = 'allot-forwarded';

/** A pulled cable shows after half a minute at most. */
export const KEEPALIVE = { 'grpc.keepalive_time_ms': 10_000, 'grpc.keepalive_timeout_ms': 20_000 };

const CHANNEL_OPTIONS = {
  ...KEEPALIVE,
  'grpc.ssl_target_name_override': PEER_NAME,
  'grpc.max_receive_message_length': LARGEST_MESSAGE,
  'grpc-node.flow_control_window': FLOW_WINDOW,
  // A connection for each stream: one tunnel's traffic or failure never touches another's.
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_retries': 0,
  'grpc.enable_channelz': 0,
  'grpc.enable_http_proxy': 0,
  'grpc.service_config_disable_resolution': 1,
};

export interface PeerStream {
  address: string;
  /** PEM. */
  authority: string;
  token: string;
  frames: AsyncIterable<Buffer>;
  signal: AbortSignal;
}

/** The peer's frames. Its refusal, or the failure to reach it, is thrown as grpc-js's ServiceError. */
export function streamToPeer({ address, authority, token, frames, signal }: PeerStream): AsyncIterable<Buffer> {
  signal.throwIfAborted();
  const client = new Client(`dns:${address}`, credentials.createSsl(Buffer.from(authority)), CHANNEL_OPTIONS);
  const metadata = new Metadata();
  metadata.set('authorization', `Bearer ${token}`);
  metadata.set(FORWARDED_HEADER, 'true');
  const asItIs = (bytes: Buffer): Buffer => bytes;
  const call = client.makeBidiStreamRequest('/jumpstarter.v1.RouterService/Stream', asItIs, asItIs, metadata);
  signal.addEventListener('abort', () => {
    call.cancel();
    client.close();
  });
  // Whoever reads the call learns of its failure.
  call.on('error', () => undefined);
  pipeline(Readable.from(frames, { highWaterMark: 1 }), call as Writable).catch(() => undefined);
  return call.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
}
