// Prometheus's XOR chunks, for samples that are evenly spaced. A value is handled as two 32-bit halves.
import { Bytes } from './bytes.ts';

const float = new DataView(new ArrayBuffer(8));

class Bits extends Bytes {
  #pending = 0;
  #count = 0;

  /** The lowest `width` bits, up to 32. */
  bits(value, width) {
    if (width > 16) return this.bits(value >>> 16, width - 16).bits(value, 16);
    this.#pending = (this.#pending << width) | (value & ((1 << width) - 1));
    for (this.#count += width; this.#count >= 8; this.#count -= 8) this.byte(this.#pending >>> (this.#count - 8));
    return this;
  }

  /** A 64-bit number without its first `leading` and last `trailing` bits. */
  middle(high, low, leading, trailing) {
    if (trailing >= 32) return this.bits(high >>> (trailing - 32), 64 - leading - trailing);
    return this.bits(high, 32 - leading).bits(low >>> trailing, 32 - trailing);
  }
}

const trailingZeros = (half) => 31 - Math.clz32(half & -half);

export function encodeChunk({ from, every, count }, valueAt) {
  float.setFloat64(0, valueAt(from));
  let high = float.getInt32(0);
  let low = float.getInt32(4);
  let leading = 64;
  let trailing = 64;
  const chunk = new Bits().bits(count, 16).varint(from * 1000);
  chunk.middle(high, low, 0, 0);

  for (let index = 1; index < count; index++) {
    // After the first interval, a zero says that it has not changed.
    if (index === 1) chunk.uvarint(every * 1000);
    else chunk.bits(0, 1);
    float.setFloat64(0, valueAt(from + index * every));
    const highChange = high ^ float.getInt32(0);
    const lowChange = low ^ float.getInt32(4);
    if (highChange === 0 && lowChange === 0) {
      chunk.bits(0, 1);
      continue;
    }
    high ^= highChange;
    low ^= lowChange;
    const before = Math.min(Math.clz32(highChange), 31);
    const after = lowChange === 0 ? 32 + trailingZeros(highChange) : trailingZeros(lowChange);
    if (before >= leading && after >= trailing) chunk.bits(0b10, 2);
    else {
      [leading, trailing] = [before, after];
      chunk
        .bits(0b11, 2)
        .bits(leading, 5)
        .bits(64 - leading - trailing, 6);
    }
    chunk.middle(highChange, lowChange, leading, trailing);
  }
  return chunk.bits(0, 7).content();
}
