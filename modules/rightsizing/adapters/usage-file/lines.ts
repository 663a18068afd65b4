import { lineError } from './errors.ts';
import { readText } from './text.ts';

/** In characters. It bounds the memory that a file without line ends can take. */
export const LONGEST_LINE = 65_536;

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
