// Positions in the text of a file, and replacing parts of it.
import { isMap, isScalar, isSeq, type Pair, type ParsedNode } from 'yaml';

export type Entry = Pair<ParsedNode, ParsedNode | null>;

export interface Splice {
  start: number;
  end: number;
  text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** Insertions at one place keep their order. Of splices that overlap, as through an alias, only the first is made. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const distinct = new Map(splices.map((splice) => [JSON.stringify(splice), splice]));
  let result = '';
  let done = 0;
  for (const splice of [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < done) continue;
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

/** Before the line break. */
export function lineEnd(text: string, at: number): number {
  const next = text.indexOf('\n', at);
  if (next < 0) return text.length;
  return text[next - 1] === '\r' ? next - 1 : next;
}

/** The one that is used around `at`, as a file may mix them. */
export function lineBreakAt(text: string, at: number): string {
  const next = text.indexOf('\n', at);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

/** White space as wide as what precedes `at` on its line, which may include the dash of a list item. */
export function indentAt(text: string, at: number): string {
  return text.slice(lineStart(text, at), at).replace(/[^\t]/g, ' ');
}

export function startsLine(text: string, at: number): boolean {
  return text.slice(lineStart(text, at), at).trim() === '';
}

/** After the last character of the value. A node's own range also covers the comments that follow it. */
export function endOf(text: string, { key, value }: Entry): number {
  return value ? endOfNode(text, value) : key.range[1];
}

export function endOfNode(text: string, node: ParsedNode): number {
  const lastEntry = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  if (lastEntry) return endOf(text, lastEntry);
  const lastItem = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
  if (lastItem) return endOfNode(text, lastItem);
  const [, end] = node.range;
  // Text under `|` or `>` includes its last line break.
  return isScalar(node) && text[end - 1] === '\n' ? lineEnd(text, end - 1) : end;
}
