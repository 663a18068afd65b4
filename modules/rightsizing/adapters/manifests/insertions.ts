// Writes new values in the style of their surroundings.
import { isScalar, type ParsedNode, type YAMLMap } from 'yaml';
import type { Assignment } from '../../../../platform/domain/json-data.ts';
import {
  endOf,
  indentAt,
  insertion,
  lineBreakAt,
  lineEnd,
  startsLine,
  type Entry,
  type Splice,
} from '../../../../platform/adapters/yaml/source-text.ts';

/** Values by key, to any depth. */
export type Tree = Map<string | number, Tree | Leaf>;
export type Leaf = Exclude<Assignment['value'], undefined>;

export interface Style {
  /** One level of indentation. */
  step: string;
  keyQuote: string;
  valueQuote: string;
  /** What follows a colon or a comma in flow style. */
  gap: string;
}

export const DEFAULT_STYLE: Style = { step: '  ', keyQuote: '', valueQuote: '', gap: ' ' };

export function quoteOf(node: ParsedNode | null | undefined): string {
  if (!isScalar(node)) return '';
  return node.type === 'QUOTE_DOUBLE' ? '"' : node.type === 'QUOTE_SINGLE' ? "'" : '';
}

/** The style inside `map`, given that of the mapping around it and the key that leads to it. */
export function styleOf(text: string, map: YAMLMap.Parsed, outer: Style, parentKey?: ParsedNode): Style {
  const [first] = map.items;
  if (!first) return outer;
  const [start, end] = first.key.range;
  const isNested = parentKey && startsLine(text, start);
  const step = isNested ? indentAt(text, start).slice(indentAt(text, parentKey.range[0]).length) : '';
  const keyQuote = quoteOf(first.key);
  const sibling = map.items.findLast(({ key }) => isScalar(key) && (key.value === 'cpu' || key.value === 'memory'));
  return {
    step: step || outer.step,
    keyQuote,
    // Quoted keys in flow style may be JSON, where every string needs quotes.
    valueQuote: map.flow && keyQuote ? keyQuote : sibling ? quoteOf(sibling.value) : outer.valueQuote,
    gap: keyQuote && /^:\S/.test(text.slice(end, end + 2)) ? '' : ' ',
  };
}

/** Quantities never need quotes or escapes. */
export function formatLeaf(value: Leaf, quote: string): string {
  return typeof value === 'string' ? quote + value + quote : String(value);
}

export function appendEntries(text: string, map: YAMLMap.Parsed, entries: Tree, style: Style): Splice[] {
  // More lines after unfinished `|` text would add a line break to its value.
  const last = map.items.findLast((entry) => !endsFileInText(text, entry));
  if (!last) return [{ start: map.range[0], end: map.range[1], text: inline(entries, style) }];
  const end = endOf(text, last);
  const newLine = lineBreakAt(text, end) + indentAt(text, last.key.range[0]);
  if (!map.flow) return [insertion(lineEnd(text, end), block(entries, newLine, style))];
  if (!startsLine(text, last.key.range[0])) return [insertion(end, `,${style.gap}${inlineEntries(entries, style)}`)];

  const lines = flowLines(entries, newLine, style);
  const rest = text.slice(end, lineEnd(text, end));
  if (/^\s*,\s*(?:#|$)/.test(rest)) return [insertion(end + rest.length, `${lines},`)];
  return [insertion(end, ','), insertion(/^\s*#/.test(rest) ? end + rest.length : end, lines)];
}

/** Puts `entries` in place of an empty value: nothing, `null` or `{}`. */
export function fillEntry(text: string, entry: Entry, entries: Tree, style: Style & { flow: boolean }): Splice[] {
  const { key } = entry;
  const afterColon = text.indexOf(':', key.range[1]) + 1;
  const end = endOf(text, entry);
  const written = text.slice(afterColon, end);
  const newLine = lineBreakAt(text, end) + indentAt(text, key.range[0]);
  if (style.flow) {
    const value = startsLine(text, key.range[0]) ? flowMapping(entries, newLine, style) : inline(entries, style);
    return [{ start: afterColon, end, text: style.gap + value }];
  }
  const emptied = written.trim() === '' ? [] : [{ start: afterColon, end, text: '' }];
  return [...emptied, insertion(lineEnd(text, end), block(entries, newLine + style.step, style))];
}

function endsFileInText(text: string, entry: Entry): boolean {
  return endOf(text, entry) === text.length && /[:-] +[|>]/.test(text.slice(entry.key.range[0]));
}

function block(entries: Tree, newLine: string, style: Style): string {
  const valueOf = (value: Tree | Leaf): string =>
    value instanceof Map ? block(value, newLine + style.step, style) : ` ${formatLeaf(value, style.valueQuote)}`;
  return [...entries].map(([key, value]) => `${newLine}${formatLeaf(key, style.keyQuote)}:${valueOf(value)}`).join('');
}

function flowEntries(entries: Tree, style: Style, nested: (tree: Tree) => string): string[] {
  return [...entries].map(
    ([key, value]) =>
      `${formatLeaf(key, style.keyQuote)}:${style.gap}` +
      (value instanceof Map ? nested(value) : formatLeaf(value, style.valueQuote)),
  );
}

function inlineEntries(entries: Tree, style: Style): string {
  return flowEntries(entries, style, (tree) => inline(tree, style)).join(`,${style.gap}`);
}

function inline(entries: Tree, style: Style): string {
  return `{${inlineEntries(entries, style)}}`;
}

function flowLines(entries: Tree, newLine: string, style: Style): string {
  return newLine + flowEntries(entries, style, (tree) => flowMapping(tree, newLine, style)).join(`,${newLine}`);
}

function flowMapping(entries: Tree, newLine: string, style: Style): string {
  return `{${flowLines(entries, newLine + style.step, style)}${newLine}}`;
}
