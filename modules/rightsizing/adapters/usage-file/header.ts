import { maxBy } from '../../../../platform/domain/collections.ts';
import { fileError, lineError, quoted } from './errors.ts';
import { cellsOf } from './records.ts';
import type { Block } from './text.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const EXCEL_SEPARATOR_LINE = /^"?sep=([^"])/i;
const LAST_HEADER_LINE = 100;

const FROM_GRAFANA =
  'It looks like a download from Grafana, with a column for each series. Allot needs a row for each pod and time, ' +
  'with both CPU and memory. In one panel, query both by pod with the format Table. Add the transformations Merge ' +
  'and Organize fields, and rename the fields to timestamp, series, cpu_cores and memory_bytes. Then, in Inspect > ' +
  'Data, apply the transformations, turn off Formatted data, and download. Or read the store with --prometheus-url.';

export interface Columns<Name extends string> {
  required: readonly Name[];
  optional: readonly Name[];
}

export interface Header<Name extends string> {
  line: number;
  separator: string;
  cells: string[];
  positions: Map<Name, number>;
}

/** Whether the cell names this column, whatever its letter case, spacing and punctuation: `CPU (cores)`. */
export function namesColumn(cell: string, column: string): boolean {
  const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}%]/gu, '');
  return lettersOf(cell) === lettersOf(column);
}

/** Looks for the first line that names every required column. Titles and the like may stand above it. */
export class HeaderSearch<Name extends string> {
  readonly #path: string;
  readonly #columns: Columns<Name>;
  readonly #candidates: Header<Name>[] = [];
  #separators = SEPARATORS;

  constructor(path: string, columns: Columns<Name>) {
    this.#path = path;
    this.#columns = columns;
  }

  /** Undefined while the header may still follow. */
  findIn({ firstLine, lines }: Block): Header<Name> | undefined {
    for (const [index, text] of lines.entries()) {
      const line = firstLine + index;
      if (line > LAST_HEADER_LINE) throw this.failure();
      if (text.trim() === '') continue;
      const declared = EXCEL_SEPARATOR_LINE.exec(text)?.[1];
      if (declared) this.#separators = [declared, ...SEPARATORS];

      const candidates = this.#separators.map((separator) => this.#candidate(text, line, separator));
      const header = candidates.find((candidate) => this.#missingFrom(candidate).length === 0);
      if (header) return this.#withoutRepeats(header);
      this.#candidates.push(...candidates);
    }
    return undefined;
  }

  /** Why no header was found, told from the line that came closest. */
  failure(): Error {
    const fix = `Start the table with a header that names ${this.#columns.required.join(', ')}.`;
    const closest = maxBy(this.#candidates, ({ positions }) => positions.size);
    if (!closest) return fileError(this.#path, `The file is empty. ${fix}`);
    if (closest.positions.size === 0) {
      const wide = this.#candidates.find(({ cells }) => cells.length > 1 && cells[0] === 'Time');
      if (wide) return lineError(this.#path, wide.line, FROM_GRAFANA);
      return fileError(this.#path, `There is no header in the first ${LAST_HEADER_LINE} lines. ${fix}`);
    }
    const found = quoted(closest.cells.join(closest.separator));
    const missing = this.#missingFrom(closest).join(', ');
    return lineError(this.#path, closest.line, `The header ${found} lacks ${missing}. Add or rename the columns.`);
  }

  #candidate(text: string, line: number, separator: string): Header<Name> {
    const cells = cellsOf(text, separator);
    const positions = new Map<Name, number>();
    for (const name of [...this.#columns.required, ...this.#columns.optional]) {
      const position = cells.findIndex((cell) => namesColumn(cell, name));
      if (position >= 0) positions.set(name, position);
    }
    return { line, separator, cells, positions };
  }

  #missingFrom({ positions }: Header<Name>): Name[] {
    return this.#columns.required.filter((name) => !positions.has(name));
  }

  #withoutRepeats(header: Header<Name>): Header<Name> {
    for (const [name, position] of header.positions) {
      if (header.cells.findLastIndex((cell) => namesColumn(cell, name)) !== position) {
        throw lineError(this.#path, header.line, `The header names ${name} twice. Remove or rename one of them.`);
      }
    }
    return header;
  }
}
