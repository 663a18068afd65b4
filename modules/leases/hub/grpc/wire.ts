// One call, as https://github.com/grpc/grpc/blob/master/doc/PROTOCOL-HTTP2.md puts it on a stream.
import { constants, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import { gunzipSync, inflateSync, type ZlibOptions } from 'node:zlib';
import { Problem } from '../../../../platform/domain/problem.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { numberOf, type Outcome } from './status.ts';

/** Before and after decompression. */
const LARGEST_REQUEST = MIB;
/** Each message follows a byte that says whether it is compressed, and its length. */
const PREFIX_BYTES = 5;
const DECOMPRESSORS = new Map<string, (bytes: Buffer, options: ZlibOptions) => Buffer>([
  ['identity', (bytes) => bytes],
  ['deflate', inflateSync],
  ['gzip', gunzipSync],
]);
const TIMEOUT_UNITS_MS: Partial<Record<string, number>> = { H: 3_600_000, M: 60_000, S: 1000, m: 1, u: 1e-3, n: 1e-6 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** An error waits behind data, and a peer that has stopped reading must not keep its stream for ever. */
const DELIVER_ERROR_MS = 5000;

const RESPONSE = { ':status': 200, 'content-type': 'application/grpc' };

export class Wire {
  readonly stream: ServerHttp2Stream;
  readonly #headers: IncomingHttpHeaders;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders) {
    this.stream = stream;
    this.#headers = headers;
  }

  get path(): string {
    return this.header(':path') ?? '';
  }

  header(name: string): string | undefined {
    return this.#headers[name]?.toString();
  }

  onHangUp(listener: () => void): void {
    this.stream.on('aborted', listener).on('close', listener);
  }

  onDeadline(listener: () => void): void {
    const [, amount, unit = ''] = /^(\d{1,8})(\w)$/.exec(this.header('grpc-timeout') ?? '') ?? [];
    const unitMs = TIMEOUT_UNITS_MS[unit];
    if (unitMs === undefined) return;
    const timer = setTimeout(listener, Math.min(Number(amount) * unitMs, LONGEST_TIMER_MS));
    this.stream.once('close', () => {
      clearTimeout(timer);
    });
  }

  /** The first message. Undefined if the stream ends before it does, or it cannot be decompressed. */
  async receive(): Promise<Buffer | undefined> {
    const chunks: Buffer[] = [];
    let [received, needed] = [0, PREFIX_BYTES];
    for await (const chunk of this.stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((received += chunk.length) < needed) continue;
      const bytes = Buffer.concat(chunks);
      needed = PREFIX_BYTES + bytes.readUInt32BE(1);
      if (needed > PREFIX_BYTES + LARGEST_REQUEST) throw tooLarge();
      if (received < needed) continue;
      const message = bytes.subarray(PREFIX_BYTES, needed);
      return bytes[0] === 1 ? decompress(message, this.header('grpc-encoding') ?? 'identity') : message;
    }
    return undefined;
  }

  /** False if the stream must drain first. */
  send(message: Uint8Array): boolean {
    const prefix = Buffer.alloc(PREFIX_BYTES);
    prefix.writeUInt32BE(message.length, 1);
    this.sendHeaders([...DECOMPRESSORS.keys()]);
    return this.stream.write(Buffer.concat([prefix, message]));
  }

  sendHeaders(encodings: string[]): void {
    if (this.#isClosed || this.stream.headersSent) return;
    this.stream.respond({ ...RESPONSE, 'grpc-accept-encoding': encodings.join(',') }, { waitForTrailers: true });
  }

  finish({ code, details }: Outcome): void {
    const { stream } = this;
    // grpc-js decodes with decodeURI, which would leave an escaped slash or colon as it is.
    const trailers = { 'grpc-status': numberOf(code), 'grpc-message': encodeURI(details) };
    // Node keeps a stream until what it has received was read.
    stream.resume();
    if (this.#isClosed) return;
    if (stream.headersSent) {
      stream.once('wantTrailers', () => {
        stream.sendTrailers(trailers);
      });
      stream.end();
    } else {
      // Clients retry only a call whose status came without any headers before it.
      stream.respond({ ...RESPONSE, ...trailers }, { endStream: true });
    }
    if (code === 'OK') return;
    setTimeout(() => {
      stream.close(constants.NGHTTP2_CANCEL);
    }, DELIVER_ERROR_MS).unref();
  }

  get #isClosed(): boolean {
    return this.stream.closed || this.stream.destroyed;
  }
}

function decompress(message: Buffer, encoding: string): Buffer | undefined {
  const decompressor = DECOMPRESSORS.get(encoding);
  if (!decompressor) throw new Problem(501, 'unsupported_encoding', 'Send the request plain, gzipped or deflated.');
  try {
    return decompressor(message, { maxOutputLength: LARGEST_REQUEST });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    return undefined;
  }
}

function tooLarge(): Problem {
  return new Problem(429, 'request_too_large', `A request may hold at most ${LARGEST_REQUEST / MIB} MiB.`);
}
