// Edits the text of a kubeconfig in place, so that every other byte stays as it was.
import { parseDocuments } from '../../../../platform/adapters/yaml/parse.ts';
import { rewrite } from '../../../../platform/adapters/yaml/rewrite.ts';
import { isMapping, listAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { SECTIONS } from './self-contained.ts';

export type KubeconfigData = Record<string, unknown>;
export type NamedEntry = { name: string } & Record<string, unknown>;

/** Like kubectl, it reads the first document only. */
export function dataOf(path: string, text: string): KubeconfigData {
  const { documents, unreadable } = parseDocuments(text);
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

  const edit =
    items.length > 0
      ? { path: [0, list, index < 0 ? items.length : index], value: entry }
      : { path: [0, list], value: [entry] };
  const edited = rewrite(text, [edit]).text;
  if (!readsAs(edited, { ...data, [list]: index < 0 ? [...items, entry] : items.with(index, entry) })) {
    throw new SetupError(
      `The ${list} in ${path} are written in a way that cannot be edited safely. Name another file with --kubeconfig`,
    );
  }
  return edited;
}

function readsAs(text: string, expected: KubeconfigData): boolean {
  return isSameJson(parseDocuments(text).documents[0], expected);
}
