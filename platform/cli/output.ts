// Results go to standard output, and remarks about them to standard error, so that the results can be piped.
import type { ReadFlags } from './options.ts';
import { plainTable, type Column } from './table.ts';
import { printable } from './terminal.ts';

/** `describe` gives what people read. An entry may have several lines. */
export async function show({ output }: ReadFlags, data: object, describe: () => string[]): Promise<void> {
  if (output === 'json') process.stdout.write(`${JSON.stringify(data, undefined, 2)}\n`);
  // YAML 1.1 quotes the mode `off`, which older parsers would read as false.
  else if (output === 'yaml') process.stdout.write((await import('yaml')).stringify(data, { version: '1.1' }));
  else process.stdout.write(asText(describe()));
}

export function remark(...lines: string[]): void {
  process.stderr.write(asText(lines));
}

/** In place of an empty table there is a remark. */
export function tableOr(whenEmpty: string, columns: readonly Column[], rows: readonly string[][]): string[] {
  if (rows.length > 0) return [plainTable(columns, rows)];
  remark(whenEmpty);
  return [];
}

export function indented(texts: readonly string[], spaces = 2): string[] {
  return linesOf(texts).map((line) => line && ' '.repeat(spaces) + line);
}

/** To the minute, in a form that --until reads. */
export function shortTime(time: string): string {
  return `${new Date(time).toISOString().slice(0, 16)}Z`;
}

function linesOf(texts: readonly string[]): string[] {
  return texts.flatMap((text) => text.split('\n'));
}

function asText(texts: readonly string[]): string {
  return linesOf(texts)
    .map((line) => `${line.split('\t').map(printable).join('\t')}\n`)
    .join('');
}
