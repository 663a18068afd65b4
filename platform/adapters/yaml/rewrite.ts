// Changes values by splicing the text. Printing a parsed document again would not keep every other byte.
import { isAlias, isMap, isScalar, isSeq, type Document, type ParsedNode, type YAMLMap } from 'yaml';
import { groupBy } from '../../domain/collections.ts';
import type { Path } from '../../domain/json-data.ts';
import {
  appendDocument,
  appendEntries,
  DEFAULT_STYLE,
  fillEntry,
  formatLeaf,
  isCollection,
  quoteOf,
  setItem,
  styleOf,
  type Collection,
  type Leaf,
  type Style,
  type Tree,
} from './insertions.ts';
import { syntaxOf } from './parse.ts';
import { removeEntry } from './removals.ts';
import { applySplices, type Entry, type Splice } from './source-text.ts';

export interface Assignment {
  /** It starts with the index of a document. */
  path: Path;
  /** Undefined removes the key. A collection takes the place of an empty value, or is an item of a list. */
  value: Leaf | undefined;
}

export interface Rewritten {
  text: string;
  /** The assignments that passed an anchor, an alias or a merge key, and so may have changed more. */
  shared: Set<Assignment>;
}

/** Assignments that have come the same way so far, `depth` keys of it. */
interface Walk {
  text: string;
  document: Document.Parsed;
  assignments: readonly Assignment[];
  depth: number;
  style: Style;
  shared: Set<Assignment>;
}

/** Does what it can. Whether the result means what was asked for is for the caller to check. */
export function rewrite(original: string, assignments: readonly Assignment[]): Rewritten {
  const shared = new Set<Assignment>();
  const settings = assignments.filter(({ value }) => value !== undefined);
  const removals = groupBy(
    assignments.filter(({ value }) => value === undefined),
    ({ path }) => path.at(-1),
  );
  // A removal takes a comma or a parent with it, which depends on what else is left. So each key has its own pass.
  let text = original;
  for (const pass of [settings, ...removals.values()]) {
    text = applySplices(text, inDocuments(text, { assignments: pass, depth: 0, shared }));
  }
  return { text, shared };
}

function inDocuments(text: string, walk: Pick<Walk, 'assignments' | 'depth' | 'shared'>): Splice[] {
  const documents = syntaxOf(text);
  return [...branches(walk)].flatMap(([index, assignments]) => {
    const document = documents[Number(index)];
    if (!document?.contents || isNull(document.contents)) {
      return index === 0 ? appendDocument(text, treeOf({ assignments, depth: walk.depth + 1 })) : [];
    }
    const inner = { ...walk, text, document, assignments, depth: walk.depth + 1, style: DEFAULT_STYLE };
    return inNode(resolve(document.contents, inner), inner);
  });
}

function inNode(node: ParsedNode | undefined, walk: Walk, key?: ParsedNode): Splice[] {
  if (isMap(node)) return inMapping(node, { ...walk, style: styleOf(walk.text, node, walk.style, key) });
  if (isSeq(node)) {
    return [...branches(walk)].flatMap(([index, assignments]) => {
      const inner = { ...walk, assignments, depth: walk.depth + 1 };
      const [{ path, value }] = assignments as [Assignment];
      if (path.length === inner.depth && isCollection(value)) return setItem(walk.text, node, Number(index), value);
      return inNode(resolve(node.items[Number(index)], inner), inner);
    });
  }
  if (!isScalar(node) || node.type !== 'BLOCK_LITERAL') return [];
  // A patch inside a kustomization. Its lines are YAML as they stand, only indented.
  const offset = walk.text.indexOf('\n', node.range[0]) + 1;
  const splices = inDocuments(walk.text.slice(offset, node.range[1]), walk);
  return splices.map(({ start, end, text }) => ({ start: start + offset, end: end + offset, text }));
}

function inMapping(map: YAMLMap.Parsed, walk: Walk): Splice[] {
  const splices: Splice[] = [];
  const missing: Assignment[] = [];
  if (map.items.some(({ key }) => isScalar(key) && key.source === '<<')) markShared(walk);
  for (const [name, assignments] of branches(walk)) {
    const entry = map.items.find(({ key }) => isScalar(key) && key.value === name);
    if (entry) splices.push(...inEntry(map, entry, { ...walk, assignments, depth: walk.depth + 1 }));
    else missing.push(...assignments);
  }
  const added = treeOf({ assignments: missing, depth: walk.depth });
  return added.size > 0 ? [...splices, ...appendEntries(walk.text, map, added, walk.style)] : splices;
}

function inEntry(map: YAMLMap.Parsed, entry: Entry, walk: Walk): Splice[] {
  const { text, assignments, depth, style } = walk;
  const [{ path, value }] = assignments as [Assignment];
  const node = resolve(entry.value, walk);
  if (value === undefined) {
    const leavesEmpty = path.length === depth + 1 && isMap(node) && node.items.length === 1 && node.has(path[depth]);
    return path.length === depth || leavesEmpty ? removeEntry(text, map, entry) : inNode(node, walk);
  }
  const fill = (content: Tree | Collection): Splice[] =>
    fillEntry(text, entry, content, { ...style, flow: map.flow ?? false });
  if (path.length > depth) return isEmpty(node) ? fill(treeOf(walk)) : inNode(node, walk, entry.key);
  if (isCollection(value)) return fill(value);
  return node ? [replaceScalar(text, node, value, style)] : [];
}

function isEmpty(node: ParsedNode | undefined): boolean {
  return isMap(node) ? node.items.length === 0 : isNull(node);
}

function isNull(node: ParsedNode | null | undefined): boolean {
  return isScalar(node) && node.value === null;
}

function replaceScalar(text: string, node: ParsedNode, value: Leaf, style: Style): Splice {
  const [start, end] = node.range;
  const written = formatLeaf(value, quoteOf(node) || style.keyQuote);
  if (start < end) return { start, end, text: written };
  return { start, end, text: (text[start - 1] === ':' ? ' ' : '') + written + (text[start] === '#' ? ' ' : '') };
}

function resolve(node: ParsedNode | null | undefined, walk: Walk): ParsedNode | undefined {
  if (!node) return undefined;
  if (isAlias(node) || node.anchor) markShared(walk);
  return isAlias(node) ? (node.resolve(walk.document) as ParsedNode | undefined) : node;
}

function markShared({ assignments, shared }: Walk): void {
  for (const assignment of assignments) shared.add(assignment);
}

function branches({ assignments, depth }: Pick<Walk, 'assignments' | 'depth'>): Map<string | number, Assignment[]> {
  return groupBy(assignments, ({ path }) => path[depth] ?? '');
}

function treeOf(walk: Pick<Walk, 'assignments' | 'depth'>): Tree {
  const tree: Tree = new Map();
  const depth = walk.depth + 1;
  for (const [key, assignments] of branches(walk)) {
    const [{ path, value }] = assignments as [Assignment];
    if (value !== undefined) tree.set(key, path.length === depth ? value : treeOf({ assignments, depth }));
  }
  return tree;
}
