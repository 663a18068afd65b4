const CASTAGNOLI = Int32Array.from({ length: 256 }, (_, remainder) => {
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0x82f63b78 : 0);
  return remainder;
});

/** A growing buffer, with the encodings of Prometheus's files. */
export class Bytes {
  length = 0;
  #buffer = Buffer.allocUnsafe(512);

  content() {
    return this.#buffer.subarray(0, this.length);
  }

  byte(value) {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
    return this;
  }

  append(bytes) {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  uint32(value) {
    this.#reserve(4);
    this.length = this.#buffer.writeUInt32BE(value, this.length);
    return this;
  }

  uvarint(value) {
    for (; value >= 128; value = Math.floor(value / 128)) this.byte((value % 128) + 128);
    return this.byte(value);
  }

  /** Of a number that is not negative. */
  varint(value) {
    return this.uvarint(2 * value);
  }

  text(value) {
    return this.uvarint(Buffer.byteLength(value)).append(Buffer.from(value));
  }

  alignTo(multiple) {
    while (this.length % multiple > 0) this.byte(0);
    return this;
  }

  /** Follows whatever `write` adds with its CRC-32C. */
  checksummed(write) {
    const start = this.length;
    write();
    let sum = -1;
    for (let at = start; at < this.length; at++) sum = CASTAGNOLI[(sum ^ this.#buffer[at]) & 255] ^ (sum >>> 8);
    return this.uint32(~sum >>> 0);
  }

  #reserve(count) {
    if (this.length + count <= this.#buffer.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + count));
    larger.set(this.content());
    this.#buffer = larger;
  }
}
