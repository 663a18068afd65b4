// Bytes are read as the WHATWG Encoding Standard says: UTF-8, or what a byte order mark names. PowerShell's `>`, for
// one, writes UTF-16 with such a mark.
import { getBOMEncoding, legacyHookDecode as decode } from '@exodus/bytes/encoding-lite.js';

/** Every line of the result ends in LF. Throws if some bytes are not text. */
export function decodeText(bytes: Uint8Array, refusal = (reason: string): Error => new Error(reason)): string {
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  const at = text.search(/[\0\uFFFD]/);
  if (at < 0) return text;
  throw refusal(`line ${text.slice(0, at).split('\n').length} is not UTF-8 text. Save the file as UTF-8`);
}

/** `head` is the start of the stream. What is not text comes out as U+FFFD. */
export function streamDecoder(head: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
}

/** The text of a file that will be written back. */
export interface EditableText {
  /** With its own line ends, and without the byte order mark. */
  text: string;
  bom: string;
  encoding: 'utf8' | 'utf16le';
}

/** Undefined unless encoding it again gives the very same bytes, so that an edit can damage no other part. */
export function decodeForEditing(bytes: Uint8Array): EditableText | undefined {
  const marked = getBOMEncoding(bytes);
  const editable: EditableText = {
    text: decode(bytes),
    bom: marked ? '\uFEFF' : '',
    encoding: marked === 'utf-16le' ? 'utf16le' : 'utf8',
  };
  return !editable.text.includes('\0') && encodeEdited(editable).equals(bytes) ? editable : undefined;
}

export function encodeEdited({ text, bom, encoding }: EditableText): Buffer {
  return Buffer.from(bom + text, encoding);
}
