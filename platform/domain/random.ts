/** The same number in [0, 1) for the same seed and position, so that any period can be generated on its own. */
export function noise(seed: number, position: number): number {
  let bits = Math.imul(seed ^ Math.imul(position, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function seedOf(text: string): number {
  return Buffer.from(text).reduce((seed, byte) => Math.imul(seed ^ byte, 16777619), 2166136261);
}
