// From a path to text. The file is read once and judged by its content, so a pipe works and a name cannot mislead.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { streamDecoder } from '../../../../platform/adapters/text.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { fileError, lineError } from './errors.ts';

const HEAD_BYTES = 512;
const GZIP_SIGNATURE = '1f8b';
const OTHER_FORMATS = [
  { signature: '504b0304', name: 'an Excel workbook or a zip archive' },
  { signature: 'd0cf11e0', name: 'an Excel workbook' },
  { signature: '50415231', name: 'a Parquet file' },
  { signature: '28b52ffd', name: 'compressed with zstd' },
  { signature: 'fd377a58', name: 'compressed with xz' },
  { signature: '425a6839', name: 'compressed with bzip2' },
];
/** Random bytes have twice this share; text has a stray one at most. */
const MOST_CONTROL_CHARACTERS = 0.05;

/** In characters. It bounds the memory that a file without line ends can take. */
export const LONGEST_LINE = 65_536;

export async function* readText(path: string): AsyncGenerator<string> {
  const file = createReadStream(path);
  try {
    let content = await peek(file);
    if (startsWith(content.head, GZIP_SIGNATURE)) content = await peek(gunzip(content.chunks));

    const format = binaryFormatOf(content.head);
    if (format) throw fileError(path, `This is ${format}. Save it as CSV in UTF-8, plain or gzipped.`);

    const decoder = streamDecoder(content.head);
    for await (const chunk of content.chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw error instanceof SourceError ? error : fileError(path, explain(error));
  } finally {
    file.destroy();
  }
}

/** The first bytes, and then all the chunks, those bytes included. */
async function peek(source: AsyncIterable<Buffer>): Promise<{ head: Buffer; chunks: AsyncIterable<Buffer> }> {
  const rest = source[Symbol.asyncIterator]();
  let taken = Buffer.alloc(0);
  while (taken.length < HEAD_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    taken = Buffer.concat([taken, next.value]);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    yield taken;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { head: taken.subarray(0, HEAD_BYTES), chunks: chunks() };
}

function gunzip(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  // A failure destroys the returned stream, so it reaches the reader without the callback.
  return pipeline(chunks, createGunzip({ chunkSize: 64 * 1024 }), () => undefined);
}

function startsWith(head: Buffer, hex: string): boolean {
  return head.toString('hex', 0, hex.length / 2) === hex;
}

function binaryFormatOf(head: Buffer): string | undefined {
  const known = OTHER_FORMATS.find(({ signature }) => startsWith(head, signature));
  if (known) return `${known.name}, not CSV`;
  const text = streamDecoder(head).decode(head);
  const controls = text.match(/[^\P{Cc}\t\r\n]/gu)?.length ?? 0;
  return controls > text.length * MOST_CONTROL_CHARACTERS
    ? 'binary data, or UTF-16 without a byte-order mark'
    : undefined;
}

function explain(error: unknown): string {
  switch (error instanceof Error && 'code' in error ? error.code : undefined) {
    case 'ENOENT':
    case 'ENOTDIR':
      return 'There is no such file. Check the path.';
    case 'EISDIR':
      return 'This is a directory. Name the CSV file in it.';
    case 'EACCES':
      return 'Permission to read it was denied. Check its owner and mode.';
    case 'Z_BUF_ERROR':
      return 'The gzip data is truncated. Copy or export the file again.';
    case 'Z_DATA_ERROR':
      return `The gzip data is damaged (${messageOf(error)}). Copy or export the file again.`;
    default:
      return `It cannot be read (${messageOf(error)}). Check that the path names a readable file.`;
  }
}

/** Consecutive lines. Passing them on in bulk spares an `await` for each. */
export interface Block {
  firstLine: number;
  lines: string[];
}

export async function* readLines(path: string): AsyncGenerator<Block> {
  let firstLine = 1;
  let unfinished = '';
  let afterCarriageReturn = false;

  for await (const chunk of readText(path)) {
    if (chunk === '') continue;
    // A CRLF may be cut in two by the end of a chunk.
    const text = afterCarriageReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    afterCarriageReturn = chunk.endsWith('\r');

    const lines = (unfinished + text).replace(/\r\n?/g, '\n').split('\n');
    const tooLong = lines.findIndex((line) => line.length > LONGEST_LINE);
    if (tooLong >= 0) {
      const message = `The line is longer than the limit of ${LONGEST_LINE} characters. Save the file as CSV, one row a line.`;
      throw lineError(path, firstLine + tooLong, message);
    }
    unfinished = lines.pop() ?? '';
    yield { firstLine, lines };
    firstLine += lines.length;
  }
  if (unfinished !== '') yield { firstLine, lines: [unfinished] };
}
