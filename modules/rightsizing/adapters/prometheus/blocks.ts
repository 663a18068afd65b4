// The stored form of a day's series. Every value comes back bit for bit.
import { deflateSync, inflateSync } from 'node:zlib';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { merge, type LabelledSamples } from '../../../../platform/adapters/prometheus/samples.ts';
import { seriesKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { compareText, groupBy, inBatches, sumOf } from '../../../../platform/domain/collections.ts';
import type { BlockPart } from '../../domain/sizing/history-store.ts';

/** Part of each block's address, so a change of the form starts a new history and never misreads the old one. */
export const BLOCK_FORMAT = 1;
/** A day of about 100 containers, and at most 200 kB. */
const SAMPLES_PER_PART = 30_000;
/** What a series' labels weigh, in samples. */
const LABELS_WEIGHT = 20;
const VALUE_BYTES = Float64Array.BYTES_PER_ELEMENT;
/** The distance from the index before, and the value. */
const SAMPLE_BYTES = Uint16Array.BYTES_PER_ELEMENT + VALUE_BYTES;
const LENGTH_BYTES = Uint32Array.BYTES_PER_ELEMENT;

type Header = [labels: Labels, samples: number][];

/** At least one part, even for no series. The pieces of a series are joined, and all series of a pod stay together. */
export function encodeBlock(pieces: readonly LabelledSamples[]): Pick<BlockPart, 'fromPod' | 'beforePod' | 'data'>[] {
  const series = [...groupBy(pieces, ({ labels }) => seriesKey(labels)).values()].map((same) => ({
    ...merge(same, 'max'),
    labels: same[0]?.labels ?? {},
  }));
  const pods = [...groupBy(series, ({ labels }) => subject(labels, 'pod'))].sort(([a], [b]) => compareText(a, b));
  const [first = [], ...rest] = inBatches(pods, SAMPLES_PER_PART, ([, own]) =>
    sumOf(own, ({ values }) => LABELS_WEIGHT + values.length),
  );
  const starts = ['', ...rest.map((part) => part[0]?.[0] ?? '')];
  return [first, ...rest].map((part, index) => ({
    fromPod: starts[index] ?? '',
    beforePod: starts[index + 1] ?? null,
    data: deflateSync(pack(part.flatMap(([, own]) => own))).toString('base64'),
  }));
}

export function decodePart({ data }: Pick<BlockPart, 'data'>): LabelledSamples[] {
  return unpack(inflateSync(Buffer.from(data, 'base64')));
}

/**
 * The length of the header, the header, and then the samples as planes: the first byte of each, the second byte of
 * each, and so on. Most planes barely vary, so they compress far better than whole numbers side by side.
 */
function pack(series: readonly LabelledSamples[]): Buffer {
  const header = Buffer.from(JSON.stringify(series.map(({ labels, values }): Header[0] => [labels, values.length])));
  const count = sumOf(series, ({ values }) => values.length);
  const packed = Buffer.alloc(LENGTH_BYTES + header.length + count * SAMPLE_BYTES);
  header.copy(packed, packed.writeUInt32LE(header.length));
  const planes = packed.subarray(LENGTH_BYTES + header.length);
  const bytes = new Uint8Array(SAMPLE_BYTES);
  const sample = new DataView(bytes.buffer);
  let position = 0;
  for (const { indexes, values } of series) {
    for (let at = 0; at < values.length; at++, position++) {
      sample.setFloat64(0, values[at] ?? NaN);
      sample.setUint16(VALUE_BYTES, (indexes[at] ?? 0) - (indexes[at - 1] ?? 0));
      for (let plane = 0; plane < SAMPLE_BYTES; plane++) planes[plane * count + position] = bytes[plane] ?? 0;
    }
  }
  return packed;
}

function unpack(packed: Buffer): LabelledSamples[] {
  const planes = packed.subarray(LENGTH_BYTES + packed.readUInt32LE());
  const header = JSON.parse(packed.toString('utf8', LENGTH_BYTES, packed.length - planes.length)) as Header;
  const count = planes.length / SAMPLE_BYTES;
  const bytes = new Uint8Array(SAMPLE_BYTES);
  const sample = new DataView(bytes.buffer);
  let position = 0;
  return header.map(([labels, length]) => {
    const [indexes, values] = [new Uint32Array(length), new Float64Array(length)];
    for (let at = 0, index = 0; at < length; at++, position++) {
      for (let plane = 0; plane < SAMPLE_BYTES; plane++) bytes[plane] = planes[plane * count + position] ?? 0;
      values[at] = sample.getFloat64(0);
      indexes[at] = index += sample.getUint16(VALUE_BYTES);
    }
    return { labels, indexes, values };
  });
}
