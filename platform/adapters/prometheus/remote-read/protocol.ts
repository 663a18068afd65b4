// The messages of streamed remote read, as prompb/remote.proto and prompb/types.proto define them.
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import type { Matcher } from '../../../domain/matchers.ts';
import { MIB } from '../../../domain/quantity.ts';
import { inOwnCase } from '../letter-case.ts';
import type { Labels } from '../replies.ts';
import { crc32c } from './crc32c.ts';
import { Doubt } from './doubt.ts';
import { RawSamples } from './xor.ts';

export const REQUEST_HEADERS = {
  accept: '*/*',
  // Chunks are compressed already.
  'accept-encoding': 'identity',
  'content-type': 'application/x-protobuf',
  'content-encoding': 'snappy',
  'x-prometheus-remote-read-version': '0.1.0',
};

const STREAMED_XOR_CHUNKS = 1;
const XOR = 1;
const MATCHER_TYPES = { '=': 0, '!=': 1, '=~': 2, '!~': 3 };
/** Prometheus aims at 1 MiB. */
const LARGEST_FRAME = 32 * MIB;
const CHECKSUM_BYTES = 4;
/** A length of up to four bytes, and the checksum. No frame with a series is shorter. */
const LONGEST_HEADER = 8;

export interface ReadQuery {
  matchers: readonly Matcher[];
  /** In milliseconds, both included. */
  from: number;
  to: number;
}

/** A stream has no mark of its end, so the last query is a sentinel: one that is known to find a series. */
export function encodeRequest(queries: readonly ReadQuery[]): Uint8Array {
  const request = new BinaryWriter();
  for (const { matchers, from, to } of queries) {
    request.tag(1, WireType.LengthDelimited).fork();
    request.tag(1, WireType.Varint).int64(from).tag(2, WireType.Varint).int64(to);
    for (const { label, operator, value } of matchers) {
      request.tag(3, WireType.LengthDelimited).fork().tag(1, WireType.Varint).int32(MATCHER_TYPES[operator]);
      request.tag(2, WireType.LengthDelimited).string(label).tag(3, WireType.LengthDelimited).string(value).join();
    }
    request.join();
  }
  return asSnappy(request.tag(2, WireType.Varint).int32(STREAMED_XOR_CHUNKS).finish());
}

/** One literal with a length of four bytes. A request is too small to be worth compressing. */
function asSnappy(data: Uint8Array): Uint8Array {
  const header = new BinaryWriter().uint32(data.length).raw(Uint8Array.of(63 << 2));
  return header
    .fixed32(data.length - 1)
    .raw(data)
    .finish();
}

/** `query` is a position in the request. The samples are overwritten once this returns. */
export type SeriesHandler = (query: number, labels: Labels, samples: RawSamples) => void;

/** Takes a reply as it arrives, and hands on one whole series at a time. */
export class ReplyDecoder {
  readonly #sentinel: number;
  readonly #handle: SeriesHandler;
  #isComplete = false;
  readonly #samples = new RawSamples();
  /** Begins with so many bytes of a frame that is still arriving. */
  #buffer = new Uint8Array();
  #pending = 0;
  /** A long series goes on in the next frame. */
  #series?: { query: number; encodedLabels: Uint8Array; labels: Labels };

  /** `sentinel` is the position of that query. */
  constructor(sentinel: number, handle: SeriesHandler) {
    this.#sentinel = sentinel;
    this.#handle = handle;
  }

  write(bytes: Uint8Array): void {
    const end = this.#pending + bytes.length;
    if (end > this.#buffer.length) {
      const earlier = this.#buffer.subarray(0, this.#pending);
      (this.#buffer = new Uint8Array(2 * end)).set(earlier);
    }
    this.#buffer.set(bytes, this.#pending);
    const reader = new BinaryReader(this.#buffer.subarray(0, end));
    const view = new DataView(this.#buffer.buffer);
    let start = 0;
    while (end - start >= LONGEST_HEADER) {
      reader.pos = start;
      const size = reader.uint32();
      if (size > LARGEST_FRAME) throw new Doubt('the answer is not a stream of frames');
      const from = reader.pos + CHECKSUM_BYTES;
      if (from + size > end) break;
      const frame = this.#buffer.subarray(from, from + size);
      if (crc32c(frame) !== view.getUint32(reader.pos)) throw new Doubt('a frame has the wrong checksum');
      this.#readFrame(frame);
      start = from + size;
    }
    if (start > 0) this.#buffer.copyWithin(0, start, end);
    this.#pending = end - start;
  }

  end(): void {
    if (this.#pending > 0) throw new Doubt('the answer ends within a frame');
    if (!this.#isComplete) throw new Doubt('the answer ends early');
    this.#endSeries();
  }

  #readFrame(frame: Uint8Array): void {
    const reader = new BinaryReader(frame);
    const series: Uint8Array[] = [];
    let query = 0;
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      if (field === 1) series.push(reader.bytes());
      else if (field === 2) query = reader.uint32();
      else reader.skip(type);
    }
    if (query === this.#sentinel) this.#isComplete = true;
    else for (const one of series) this.#readSeries(query, one);
  }

  /** The labels come first, and then the chunks. */
  #readSeries(query: number, message: Uint8Array): void {
    const reader = new BinaryReader(message);
    let labelsEnd = 0;
    for (; reader.pos < reader.len && reader.tag()[0] === 1; labelsEnd = reader.pos) {
      reader.skip(WireType.LengthDelimited);
    }
    const encodedLabels = message.subarray(0, labelsEnd);
    if (this.#series?.query !== query || Buffer.compare(this.#series.encodedLabels, encodedLabels) !== 0) {
      this.#endSeries();
      this.#series = { query, encodedLabels: encodedLabels.slice(), labels: inOwnCase(readLabels(encodedLabels)) };
    }
    for (reader.pos = labelsEnd; reader.pos < reader.len;) {
      if (reader.tag()[0] !== 2) throw new Doubt('a series has more than labels and chunks');
      this.#readChunk(reader, reader.uint32() + reader.pos);
    }
  }

  #readChunk(reader: BinaryReader, end: number): void {
    let encoding = 0;
    let data: Uint8Array | undefined;
    while (reader.pos < end) {
      const [field, type] = reader.tag();
      if (field === 3) encoding = reader.uint32();
      else if (field === 4) data = reader.bytes();
      else reader.skip(type);
    }
    if (encoding !== XOR || !data) throw new Doubt(`a chunk has the encoding ${encoding}`);
    this.#samples.append(data);
  }

  #endSeries(): void {
    if (this.#series) this.#handle(this.#series.query, this.#series.labels, this.#samples);
    this.#samples.count = 0;
  }
}

function readLabels(encoded: Uint8Array): Record<string, string> {
  const text = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length);
  const reader = new BinaryReader(encoded);
  const labels: Record<string, string> = {};
  while (reader.pos < reader.len) {
    reader.tag();
    const pair = ['', ''];
    for (const end = reader.uint32() + reader.pos; reader.pos < end;) {
      const [field] = reader.tag();
      const length = reader.uint32();
      pair[field - 1] = text.toString('utf8', reader.pos, (reader.pos += length));
    }
    const [name = '', value = ''] = pair;
    labels[name] = value;
  }
  return labels;
}
