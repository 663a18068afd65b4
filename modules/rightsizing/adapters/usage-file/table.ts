import { fileError, lineError, quoted } from './errors.ts';
import { HeaderSearch, namesColumn, type Columns, type Header } from './header.ts';
import { RecordReader } from './records.ts';
import { Fault, SkippedRows } from './skipped-rows.ts';
import { readLines } from './text.ts';

const TOTALS_LABEL = /^(?:(?:grand |sub-?)?totals?|sum):?$/i;
/** What a decoder puts for bytes that are not valid in its encoding. */
const REPLACEMENT_CHARACTER = '\uFFFD';

export class Row<Name extends string> {
  readonly line: number;
  readonly #cells: string[];
  readonly #header: Header<Name>;

  constructor(line: number, cells: string[], header: Header<Name>) {
    this.line = line;
    this.#cells = cells;
    this.#header = header;
  }

  get separator(): string {
    return this.#header.separator;
  }

  /** Trimmed, and empty if the file has no such column. */
  cell(name: Name): string {
    const position = this.#header.positions.get(name);
    return position === undefined ? '' : (this.#cells[position]?.trim() ?? '');
  }
}

/** Uses the row, or says why it cannot. */
export type RowHandler<Name extends string> = (row: Row<Name>) => Fault | undefined;

export function isTotalsLabel(text: string): boolean {
  return TOTALS_LABEL.test(text.trim());
}

/** Streams a CSV file's rows to `onRow`, and returns the warnings about those that were left out. */
export async function readTable<Name extends string>(
  path: string,
  columns: Columns<Name>,
  onRow: RowHandler<Name>,
): Promise<string[]> {
  const search = new HeaderSearch(path, columns);
  const skipped = new SkippedRows(path);
  let rowsRead = 0;
  let records: RecordReader | undefined;

  const readerBelow = (header: Header<Name>): RecordReader => {
    const fewestCells = 1 + Math.max(...columns.required.map((name) => header.positions.get(name) ?? 0));
    return new RecordReader(path, header.separator, (cells, line) => {
      if (cells.every(isBlank)) return;
      const fault = shapeFault(cells, header, fewestCells) ?? onRow(new Row(line, cells, header));
      if (!fault) {
        rowsRead++;
      } else if (fault.value.includes(REPLACEMENT_CHARACTER) && cells.length === header.cells.length) {
        const message = `${fault.subject} ${quoted(fault.value)} is not valid UTF-8. Save the file as UTF-8.`;
        throw lineError(path, line, message);
      } else if (!isTotalsRow(cells) && !repeatsHeader(cells, header)) {
        skipped.add(line, fault);
      }
    });
  };

  for await (const block of readLines(path)) {
    const header = records ? undefined : search.findIn(block);
    if (header) {
      records = readerBelow(header);
      records.read({ firstLine: header.line + 1, lines: block.lines.slice(header.line + 1 - block.firstLine) });
    } else {
      records?.read(block);
    }
  }
  if (!records) throw search.failure();
  records.end();

  const warnings = skipped.judge(rowsRead);
  if (rowsRead === 0) throw fileError(path, 'There are no rows below the header. Export the data again.');
  return warnings;
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** A cell too many or too few may have moved values into the wrong columns. */
function shapeFault(cells: string[], header: Header<string>, fewestCells: number): Fault | undefined {
  if (cells.length === header.cells.length) return undefined;
  const fault = (causeAndFix: string): Fault => new Fault('The row', cells.join(header.separator), causeAndFix);
  if (cells.length < fewestCells) return fault('has fewer cells than the header. Give it one for each column.');
  const namedCells = 1 + header.cells.findLastIndex((cell) => !isBlank(cell));
  if (cells.slice(namedCells).every(isBlank)) return undefined;
  return fault('has more cells than the header. Put quotes around values that contain the separator.');
}

/** As where files were joined end to end. */
function repeatsHeader(cells: string[], header: Header<string>): boolean {
  return [...header.positions].every(([name, position]) => namesColumn(cells[position] ?? '', name));
}

function isTotalsRow(cells: string[]): boolean {
  return isTotalsLabel(cells.find((cell) => !isBlank(cell)) ?? '');
}
