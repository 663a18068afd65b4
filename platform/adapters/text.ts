/** UTF-8, or UTF-16 after a byte order mark, as PowerShell's `>` writes it. Every line of the result ends in LF. */
export function decodeText(bytes: Uint8Array, options?: { fatal: boolean }): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding, options).decode(bytes).replace(/\r\n?/g, '\n');
}
