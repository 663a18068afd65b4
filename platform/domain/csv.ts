export type CsvCell = string | number | undefined;

/** A spreadsheet runs a cell that starts like a formula. */
const FORMULA = /^[\s=+\-@＝＋－＠]/;
/** Some locales split cells at a semicolon or a tab. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** Text that starts like a formula gets an apostrophe, which keeps it text. Negative numbers stay as they are. */
export function formatCsv(rows: readonly (readonly CsvCell[])[], lineEnd: '\n' | '\r\n' = '\n'): string {
  return rows.map((cells) => cells.map(formatCell).join(',') + lineEnd).join('');
}

function formatCell(cell: CsvCell): CsvCell {
  if (typeof cell !== 'string') return cell;
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
