import stringWidth from 'string-width';
import { printable } from './terminal.ts';

export interface Column {
  title: string;
  align?: 'right';
}

/** Aligned columns without borders, as kubectl prints them. */
export function plainTable(columns: readonly Column[], rows: readonly string[][]): string {
  const lines = [columns.map(({ title }) => title.toUpperCase()), ...rows].map((cells) =>
    cells.map(printable).map((text) => ({ text, width: stringWidth(text) })),
  );
  const widths = columns.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[index]?.width ?? 0), 0),
  );
  const pad = ({ text, width }: { text: string; width: number }, index: number): string => {
    const space = ' '.repeat((widths[index] ?? width) - width);
    return columns[index]?.align === 'right' ? space + text : text + space;
  };
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n');
}

export function markdownTable(columns: readonly Column[], rows: readonly string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => title)),
    line(columns.map(({ align }) => (align ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(markdownText))),
  ].join('\n');
}

export function markdownText(text: string): string {
  return printable(text)
    .replace(/[\\|`*_[\]~]/g, '\\$&')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
