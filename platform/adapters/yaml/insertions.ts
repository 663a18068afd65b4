// Writes new values in the style of their surroundings.
import { isScalar, stringify, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import {
  endOf,
  endOfNode,
  indentAt,
  insertion,
  lineBreakAt,
  lineEnd,
  startsLine,
  type Entry,
  type Splice,
} from './source-text.ts';

/** Values by key, to any depth. */
export type Tree = Map<string | number, Tree | Leaf>;
export type Leaf = string | number | null | Collection;
/** A mapping or a list that is written whole. */
export type Collection = Record<string, unknown> | unknown[];

export interface Style {
  /** One level of indentation. */
  step: string;
  keyQuote: string;
  valueQuote: string;
  /** What follows a colon or a comma in flow style. */
  gap: string;
}

export const DEFAULT_STYLE: Style = { step: '  ', keyQuote: '', valueQuote: '', gap: ' ' };

export function isCollection(value: Leaf | undefined): value is Collection {
  return typeof value === 'object' && value !== null;
}

/** As kubectl writes it. kubectl reads YAML 1.1, in which a name such as `no` needs quotes. */
export function toYaml(value: unknown): string {
  return stringify(value, { version: '1.1', lineWidth: 0, indentSeq: false, aliasDuplicateObjects: false });
}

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

/** On one line. A string on its own is not escaped, so it must be as plain as a quantity. */
export function formatLeaf(value: Leaf, quote: string): string {
  return typeof value === 'string' ? quote + value + quote : JSON.stringify(value);
}

export function appendEntries(text: string, map: YAMLMap.Parsed, entries: Tree, style: Style): Splice[] {
  // More lines after unfinished `|` text would add a line break to its value.
  const last = map.items.findLast((entry) => !endsFileInText(text, entry));
  if (!last) return [{ start: map.range[0], end: map.range[1], text: inline(entries, style) }];
  const end = endOf(text, last);
  const newLine = newLineAt(text, last.key.range[0], end);
  if (!map.flow) return [insertion(lineEnd(text, end), block(entries, newLine, style))];
  if (!startsLine(text, last.key.range[0])) return [insertion(end, `,${style.gap}${inlineEntries(entries, style)}`)];

  const lines = flowLines(entries, newLine, style);
  const rest = text.slice(end, lineEnd(text, end));
  if (/^\s*,\s*(?:#|$)/.test(rest)) return [insertion(end + rest.length, `${lines},`)];
  return [insertion(end, ','), insertion(/^\s*#/.test(rest) ? end + rest.length : end, lines)];
}

/** Puts `content` in place of an empty value: nothing, `null`, `{}` or `[]`. */
export function fillEntry(
  text: string,
  entry: Entry,
  content: Tree | Collection,
  style: Style & { flow: boolean },
): Splice[] {
  const { key, value } = entry;
  const afterColon = text.indexOf(':', key.range[1]) + 1;
  const end = endOf(text, entry);
  const newLine = newLineAt(text, key.range[0], end);
  if (style.flow) {
    const mapping = (tree: Tree): string =>
      startsLine(text, key.range[0]) ? flowMapping(tree, newLine, style) : inline(tree, style);
    const written = content instanceof Map ? mapping(content) : JSON.stringify(content);
    return [{ start: afterColon, end, text: style.gap + written }];
  }
  // A comment between the colon and the value stays.
  const between = text.slice(afterColon, value?.range[0] ?? afterColon).trimEnd();
  const start = between.includes('#') ? afterColon + between.length : afterColon;
  const emptied = text.slice(start, end).trim() === '' ? [] : [{ start, end, text: '' }];
  return [...emptied, insertion(lineEnd(text, end), blockValue(content, newLine, style))];
}

/** Replaces the item at `index`, or adds one after the last. */
export function setItem(
  text: string,
  { flow, items, range }: YAMLSeq.Parsed,
  index: number,
  item: Collection,
): Splice[] {
  const [old, last] = [items[index], items.at(-1)];
  if (old) {
    const [start] = old.range;
    const written = flow ? JSON.stringify(item) : yamlLines(item, newLineAt(text, start));
    return [{ start, end: endOfNode(text, old), text: written }];
  }
  if (!last) return [];
  const end = endOfNode(text, last);
  if (flow) return [insertion(end, `, ${JSON.stringify(item)}`)];
  const newLine = newLineAt(text, range[0], end);
  return [insertion(lineEnd(text, end), newLine + yamlLines([item], newLine))];
}

/** For a file that holds comments at most. */
export function appendDocument(text: string, entries: Tree): Splice[] {
  const lineBreak = lineBreakAt(text, 0);
  const lines = block(entries, lineBreak, DEFAULT_STYLE) + lineBreak;
  return [insertion(text.length, text === '' || text.endsWith('\n') ? lines.slice(lineBreak.length) : lines)];
}

/** A line break as it is written `near` there, and the indentation of what begins at `start`. */
function newLineAt(text: string, start: number, near = start): string {
  return lineBreakAt(text, near) + indentAt(text, start);
}

function yamlLines(value: Collection, newLine: string): string {
  return toYaml(value).trimEnd().replaceAll('\n', newLine);
}

function endsFileInText(text: string, entry: Entry): boolean {
  return endOf(text, entry) === text.length && /[:-] +[|>]/.test(text.slice(entry.key.range[0]));
}

function block(entries: Tree, newLine: string, style: Style): string {
  return [...entries]
    .map(([key, value]) => `${newLine}${formatLeaf(key, style.keyQuote)}:${blockValue(value, newLine, style)}`)
    .join('');
}

/** What follows the colon of a key that is on `newLine`. */
function blockValue(value: Tree | Leaf, newLine: string, style: Style): string {
  if (value instanceof Map) return block(value, newLine + style.step, style);
  if (!isCollection(value)) return ` ${formatLeaf(value, style.valueQuote)}`;
  const inner = Array.isArray(value) ? newLine : newLine + style.step;
  return inner + yamlLines(value, inner);
}

function flowEntries(entries: Tree, style: Style, nested: (tree: Tree) => string): string[] {
  return [...entries].map(([key, value]) => {
    const written = value instanceof Map ? nested(value) : formatLeaf(value, style.valueQuote);
    // A collection is written as JSON, and so is its key, since an empty `{}` does not show whether the file is JSON.
    const quote = !(value instanceof Map) && isCollection(value) ? '"' : style.keyQuote;
    return `${formatLeaf(key, quote)}:${style.gap}${written}`;
  });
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
