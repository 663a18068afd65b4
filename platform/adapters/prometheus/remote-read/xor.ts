// Prometheus's XOR chunks, as tsdb/docs/format/chunks.md gives them. Tens of millions of samples pass through here, so
// a value is handled as two 32-bit halves, which are written straight into the array of doubles.
import { endianness } from 'node:os';
import { Doubt } from './doubt.ts';

const HIGH = endianness() === 'LE' ? 1 : 0;
const LOW = 1 - HIGH;
/** All set in an infinity or NaN. */
const EXPONENT = 0x7ff00000;
/** The lower half of the NaN that marks the end of a series. Its upper half is the exponent alone. */
const STALE = 2;
/** Prometheus ends a chunk at about 1 KiB. */
const LARGEST_CHUNK = 2 ** 16;

/** A chunk is copied here, so that reading whole words never runs off its end. */
const bytes = new Uint8Array(LARGEST_CHUNK + 32);
const words = new DataView(bytes.buffer);

/** The 32 bits from this position on. */
function peek(position: number): number {
  const at = position >> 3;
  return (words.getInt32(at) << (position & 7)) | (words.getUint8(at + 4) >> (8 - (position & 7)));
}

function uvarintAt(start: number): { value: number; end: number } {
  let value = 0;
  for (let at = start, scale = 1; ; scale *= 128) {
    const byte = words.getUint8(at++);
    value += (byte & 127) * scale;
    if (byte < 128) return { value, end: at };
  }
}

/** The samples of one series, without stale markers, as a range selector gives them. It is reused for the next. */
export class RawSamples {
  count = 0;
  /** In milliseconds, ascending. */
  times = new Float64Array(1024);
  values = new Float64Array(1024);
  /** The same memory as `values`. */
  halves = new Int32Array(this.values.buffer);

  append(chunk: Uint8Array): void {
    if (chunk.length < 2 || chunk.length > LARGEST_CHUNK) throw new Doubt(`a chunk has ${chunk.length} bytes`);
    bytes.set(chunk);
    const first = this.count;
    const end = first + words.getUint16(0);
    if (end === first) return;
    while (end > this.times.length) this.#grow();
    const hasSpecial = decode(8 * chunk.length, this, first, end);
    if (first > 0 && (this.times[first] ?? NaN) <= (this.times[first - 1] ?? NaN)) throw new Doubt('chunks overlap');
    this.count = hasSpecial ? this.#dropStaleMarkers(first, end) : end;
  }

  #dropStaleMarkers(first: number, end: number): number {
    const { times, values } = this;
    let count = first;
    for (let at = first; at < end; at++) {
      if (Number.isFinite(values[at])) {
        times[count] = times[at] ?? NaN;
        values[count++] = values[at] ?? NaN;
      } else if (this.halves[2 * at + HIGH] !== EXPONENT || this.halves[2 * at + LOW] !== STALE) {
        throw new Doubt('a sample is infinite or not a number');
      }
    }
    return count;
  }

  #grow(): void {
    const { times, values } = this;
    (this.times = new Float64Array(2 * times.length)).set(times);
    (this.values = new Float64Array(2 * values.length)).set(values);
    this.halves = new Int32Array(this.values.buffer);
  }
}

/** Fills the positions from `first` up to `end` from so many bits of `bytes`. True if some value is not finite. */
function decode(length: number, { times, halves }: RawSamples, first: number, end: number): boolean {
  const { value: zigzag, end: valueAt } = uvarintAt(2);
  let time = fromZigzag(zigzag);
  let high = words.getInt32(valueAt);
  let low = words.getInt32(valueAt + 4);
  const second = end - first > 1 ? uvarintAt(valueAt + 8) : { value: 1, end: valueAt + 8 };
  let interval = second.value;
  let position = 8 * second.end;
  let leading = 0;
  let trailing = 0;
  let hasSpecial = false;

  for (let at = first; position <= length && interval > 0;) {
    // Two zeros say that neither the interval nor the value has changed, which is most of what describes objects.
    const repeats = at === first ? 0 : Math.min(Math.clz32(peek(position)) >> 1, end - at - 1);
    position += 2 * repeats;
    if ((high & EXPONENT) === EXPONENT) hasSpecial = true;
    for (const last = at + repeats; at <= last; at++, time += interval) {
      times[at] = time;
      halves[2 * at + HIGH] = high;
      halves[2 * at + LOW] = low;
    }
    if (at === end) {
      if (position > length) break;
      return hasSpecial;
    }

    let bits = peek(position);
    if (at > first + 1) {
      if (bits >= 0) position++;
      else {
        const ones = Math.min(Math.clz32(~bits), 4);
        const change = changeAt(position, ones);
        position += lengthOfChange(ones);
        interval += change;
        time += change;
      }
      bits = peek(position);
    }

    position++;
    if (bits >= 0) continue;
    position++;
    if (bits << 1 < 0) {
      leading = (bits >>> 25) & 31;
      trailing = 64 - leading - ((bits >>> 19) & 63 || 64);
      position += 11;
    }
    if (trailing >= 32) high ^= (peek(position) >>> (leading + trailing - 32)) << (trailing - 32);
    else {
      high ^= peek(position) >>> leading;
      low ^= (peek(position + 32 - leading) >>> trailing) << trailing;
    }
    position += 64 - leading - trailing;
  }
  throw new Doubt('a chunk is malformed');
}

function fromZigzag(value: number): number {
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

/** A change of the interval has 14, 17 or 20 bits after one to three ones and a zero, or 64 after four ones. */
function changeAt(position: number, ones: number): number {
  return ones < 4 ? signed(peek(position + ones + 1), 11 + 3 * ones) : int64At(position + 4);
}

function lengthOfChange(ones: number): number {
  return ones < 4 ? ones + 1 + 11 + 3 * ones : 4 + 64;
}

/** Of the first bits. Unlike in two's complement, a one and then zeros is the highest number. */
function signed(bits: number, width: number): number {
  const value = bits >> (32 - width);
  return value === -1 << (width - 1) ? -value : value;
}

function int64At(position: number): number {
  return peek(position) * 2 ** 32 + (peek(position + 32) >>> 0);
}
