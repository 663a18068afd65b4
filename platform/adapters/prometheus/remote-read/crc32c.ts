// The checksum of a frame. Node's zlib has only the other CRC-32.

const CASTAGNOLI = 0x82f63b78;
/** Eight tables of 256, for a byte that is followed by none to seven more. */
const TABLES = new Int32Array(8 * 256).map((_, entry) => {
  let remainder = entry & 255;
  for (let bit = 0; bit < 8 * (1 + (entry >> 8)); bit++) remainder = (remainder >>> 1) ^ (remainder & 1 && CASTAGNOLI);
  return remainder;
});

export function crc32c(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = -1;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8) {
    sum = ofWord(sum ^ view.getInt32(at, true), 4) ^ ofWord(view.getInt32(at + 4, true), 0);
  }
  for (; at < bytes.length; at++) sum = ofByte(sum ^ view.getUint8(at), 0) ^ (sum >>> 8);
  return ~sum >>> 0;
}

function ofWord(word: number, followedBy: number): number {
  return (
    ofByte(word, followedBy + 3) ^
    ofByte(word >>> 8, followedBy + 2) ^
    ofByte(word >>> 16, followedBy + 1) ^
    ofByte(word >>> 24, followedBy)
  );
}

function ofByte(byte: number, followedBy: number): number {
  return TABLES[(followedBy << 8) | (byte & 255)] ?? 0;
}
