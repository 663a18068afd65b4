import { CsvError, parse, type Options } from 'csv-parse/sync';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { lineError } from './errors.ts';
import { LONGEST_LINE, type Block } from './text.ts';

/** Quotes are strict: read leniently, two stray ones would swallow the rows between them. */
const SYNTAX = { record_delimiter: '\n', relax_column_count: true, trim: true } satisfies Options;

/** The cells of one line on its own; none if it is not valid CSV. */
export function cellsOf(line: string, separator: string): string[] {
  return parseUpToError(line, separator).records[0] ?? [];
}

function parseUpToError(text: string, separator: string): { records: string[][]; error?: CsvError } {
  const options = { ...SYNTAX, delimiter: separator };
  try {
    return { records: parse(text, options) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const sound = Number(error.records);
    return { records: sound > 0 ? parse(text, { ...options, to: sound }) : [], error };
  }
}

/** Turns blocks of lines into records, each with the line on which it starts. */
export class RecordReader {
  readonly #path: string;
  readonly #separator: string;
  readonly #onRecord: (cells: string[], line: number) => void;
  /** The start of a record whose quoted cell runs on into the next block. */
  #unclosed: Block | undefined;

  constructor(path: string, separator: string, onRecord: (cells: string[], line: number) => void) {
    this.#path = path;
    this.#separator = separator;
    this.#onRecord = onRecord;
  }

  read(block: Block): void {
    const firstLine = this.#unclosed?.firstLine ?? block.firstLine;
    const lines = this.#unclosed?.lines.concat(block.lines) ?? block.lines;
    this.#unclosed = undefined;

    if (lines.some((line) => line.includes('"'))) {
      this.#parse({ firstLine, lines });
    } else {
      // Without quotes there is no syntax to parse, and splitting is several times faster.
      lines.forEach((line, index) => {
        this.#onRecord(line.split(this.#separator), firstLine + index);
      });
    }
  }

  end(): void {
    if (!this.#unclosed) return;
    throw lineError(this.#path, this.#unclosed.firstLine, 'A quote is not closed. Close it or remove it.');
  }

  #parse({ firstLine, lines }: Block): void {
    const { records, error } = parseUpToError(lines.join('\n'), this.#separator);
    let linesDone = 0;
    for (const cells of records) {
      this.#onRecord(cells, firstLine + linesDone);
      // Counted here because asking csv-parse for each record's line slows it down.
      linesDone += 1 + sumOf(cells, (cell) => (cell.includes('\n') ? cell.split('\n').length - 1 : 0));
    }
    if (error) this.#keepIfUnfinished(error, { firstLine: firstLine + linesDone, lines: lines.slice(linesDone) });
  }

  #keepIfUnfinished(error: CsvError, rest: Block): void {
    if (error.code !== 'CSV_QUOTE_NOT_CLOSED') {
      const message =
        'A quote is not closed, or stands inside a cell. Remove it, or quote the cell and write it as "".';
      throw lineError(this.#path, rest.firstLine, message);
    }
    if (rest.lines.join('\n').length > LONGEST_LINE) {
      const message = `A quote is not closed within ${LONGEST_LINE} characters. Close it or remove it.`;
      throw lineError(this.#path, rest.firstLine, message);
    }
    this.#unclosed = rest;
  }
}
