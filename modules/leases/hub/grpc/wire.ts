// The two ways in which a call arrives.
import { constants, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import type { Duplex } from 'node:stream';
import { status, type ServerDuplexStream } from '@grpc/grpc-js';
import type { Outcome } from './status.ts';

/** An error waits behind data, and a peer that has stopped reading must not keep its stream for ever. */
const DELIVER_ERROR_MS = 5000;

export interface Wire {
  stream: Duplex;
  header(name: string): string | undefined;
  finish(outcome: Outcome): void;
  onHangUp(listener: () => void): void;
}

/** The stream has whole messages. On the wire every kind of call is a stream in both directions. */
export function messageWire(stream: ServerDuplexStream<Buffer, Buffer>): Wire {
  return {
    stream: stream as unknown as Duplex,
    header: (name) => stream.metadata.get(name)[0]?.toString(),
    finish: (outcome) => {
      if (outcome.code === status.OK) stream.end();
      else stream.emit('error', outcome);
    },
    onHangUp: (listener) => void stream.on('cancelled', listener),
  };
}

/** The stream has bytes, gRPC's length prefixes among them. Not gathering them into messages saves two copies. */
export function byteWire(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Wire {
  stream.on('error', () => undefined);
  stream.respond(
    { ':status': 200, 'content-type': 'application/grpc', 'grpc-accept-encoding': 'identity' },
    { waitForTrailers: true },
  );
  return {
    stream,
    header: (name) => headers[name]?.toString(),
    finish: ({ code, details }) => {
      stream.once('wantTrailers', () => {
        stream.sendTrailers({ 'grpc-status': code, 'grpc-message': encodeURIComponent(details) });
      });
      // Node keeps a stream until what it has received was read.
      stream.resume().end();
      if (code === status.OK) return;
      setTimeout(() => {
        stream.close(constants.NGHTTP2_CANCEL);
      }, DELIVER_ERROR_MS).unref();
    },
    onHangUp: (listener) => void stream.on('aborted', listener).on('close', listener),
  };
}
