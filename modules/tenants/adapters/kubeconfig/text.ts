// Edits the text of a kubeconfig in place, so that every other byte stays as it was.
import { isMap, isScalar, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { isMapping, listAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { parseDocuments, syntaxOf } from '../../../../platform/adapters/yaml/parse.ts';
import {
  applySplices,
  endOf,
  endOfNode,
  indentAt,
  insertion,
  lineBreakAt,
  lineEnd,
  splitBom,
  type Entry,
  type Splice,
} from '../../../../platform/adapters/yaml/source-text.ts';
import { SECTIONS, toYaml } from './self-contained.ts';

export type KubeconfigData = Record<string, unknown>;
export type NamedEntry = { name: string } & Record<string, unknown>;

/** Like kubectl, it reads the first document only. */
export function dataOf(path: string, text: string): KubeconfigData {
  const { documents, unreadable } = parseDocuments(splitBom(text).body);
  if (unreadable) throw new SetupError(`${path} cannot be read: ${unreadable}`);
  const data = documents[0] ?? {};
  const isList = (key: string): boolean => Array.isArray(valueAt(data, key) ?? []);
  if (isMapping(data) && (data.kind ?? 'Config') === 'Config' && SECTIONS.every((section) => isList(`${section}s`)))
    return data;
  throw new SetupError(
    `${path} is not a kubeconfig, which has the kind Config and lists of clusters, users and contexts`,
  );
}

/** Adds the entry to a list, or replaces the one of that name. */
export function withEntry(path: string, text: string, list: string, entry: NamedEntry): string {
  const data = dataOf(path, text);
  const items = listAt(data, list);
  const index = items.findIndex((item) => valueAt(item, 'name') === entry.name);
  if (isSameJson(items[index], entry)) return text;

  const { bom, body } = splitBom(text);
  const root = syntaxOf(body)[0]?.contents;
  const splice = isMap(root)
    ? spliceInto(body, root, { list, entry, index })
    : appended(body, toYaml({ [list]: [entry] }));
  const edited = bom + applySplices(body, [splice]);
  if (!readsAs(edited, { ...data, [list]: index < 0 ? [...items, entry] : items.with(index, entry) })) {
    throw new SetupError(
      `The ${list} in ${path} are written in a way that cannot be edited safely. Name another file with --kubeconfig`,
    );
  }
  return edited;
}

function readsAs(text: string, expected: KubeconfigData): boolean {
  return isSameJson(parseDocuments(splitBom(text).body).documents[0], expected);
}

function spliceInto(
  text: string,
  root: YAMLMap.Parsed,
  { list, entry, index }: { list: string; entry: NamedEntry; index: number },
): Splice {
  const pair = root.items.find(({ key }) => isScalar(key) && key.value === list);
  if (!pair) return newList(text, root, list, entry);
  const { value } = pair;
  if (isSeq(value) && value.items.length > 0) return intoList(text, value, entry, index);
  if (root.flow && value) return { start: value.range[0], end: value.range[1], text: JSON.stringify([entry]) };
  return inPlaceOfNothing(text, pair, entry);
}

function newList(text: string, root: YAMLMap.Parsed, list: string, entry: NamedEntry): Splice {
  const [first, last] = [root.items[0], root.items.at(-1)];
  if (root.flow || !first || !last) {
    return insertion(root.range[0] + 1, `"${list}": ${JSON.stringify([entry])}${first ? ',' : ''}`);
  }
  return linesAfter(text, endOf(text, last), indentAt(text, first.key.range[0]), toYaml({ [list]: [entry] }));
}

function intoList(text: string, { flow, items, range }: YAMLSeq.Parsed, entry: NamedEntry, index: number): Splice {
  const old = items[index];
  const end = endOfNode(text, (old ?? items.at(-1)) as ParsedNode);
  if (flow) {
    return old
      ? { start: old.range[0], end, text: JSON.stringify(entry) }
      : insertion(end, `, ${JSON.stringify(entry)}`);
  }
  if (!old) return linesAfter(text, end, indentAt(text, range[0]), toYaml([entry]));
  const [start] = old.range;
  return {
    start,
    end,
    text: toYaml(entry)
      .trimEnd()
      .replaceAll('\n', lineBreakAt(text, start) + indentAt(text, start)),
  };
}

/** For `null`, `[]` or no value at all. A comment on that line stays there. */
function inPlaceOfNothing(text: string, pair: Entry, entry: NamedEntry): Splice {
  const start = text.indexOf(':', pair.key.range[1]) + 1;
  const valueEnd = pair.value && pair.value.range[1] > pair.value.range[0] ? pair.value.range[1] : start;
  const lines = linesAfter(text, valueEnd, indentAt(text, pair.key.range[0]), toYaml([entry]));
  const between = text.slice(start, Math.min(pair.value?.range[0] ?? start, valueEnd)).trimEnd();
  return { start, end: lines.end, text: between + text.slice(valueEnd, lines.start) + lines.text };
}

function linesAfter(text: string, at: number, indent: string, lines: string): Splice {
  const lineStart = lineBreakAt(text, at) + indent;
  return insertion(lineEnd(text, at), lineStart + lines.trimEnd().replaceAll('\n', lineStart));
}

/** To a file that holds comments at most. */
function appended(text: string, lines: string): Splice {
  const separator = text === '' || text.endsWith('\n') ? '' : '\n';
  return insertion(text.length, (separator + lines).replaceAll('\n', lineBreakAt(text, 0)));
}
