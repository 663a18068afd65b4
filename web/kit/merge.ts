// A three-way merge of JSON values. Objects merge field by field; a list is one value.
import { isSameJson } from '../../platform/domain/kubernetes/json.ts';

export type Path = readonly string[];

/** A field that both sides changed, to different values. */
export interface Clash {
  path: Path;
  mine: unknown;
  theirs: unknown;
}

type Fields = Record<string, unknown>;

/** An emptied text field is the same as one that was never set. */
export function isSameValue(a: unknown, b: unknown): boolean {
  return isSameJson(a === '' ? undefined : a, b === '' ? undefined : b);
}

/** Where the sides clash, `value` holds mine. */
export function merge<Value>(base: Value, mine: Value, theirs: Value): { value: Value; clashes: Clash[] } {
  const clashes: Clash[] = [];
  const mergeAt = (path: Path): unknown => {
    const [from, own, other] = [base, mine, theirs].map((side) => valueAt(side, path));
    if (isSameValue(from, own)) return other;
    if (isSameValue(from, other) || isSameValue(own, other)) return own;
    if (![from, own, other].every((side) => side === undefined || isFields(side))) {
      clashes.push({ path, mine: own, theirs: other });
      return own;
    }
    const keys = Object.keys({ ...(own as Fields), ...(other as Fields) });
    const kept = keys.map((key) => [key, mergeAt([...path, key])]).filter(([, value]) => value !== undefined);
    return kept.length === 0 && !(own && other) ? undefined : Object.fromEntries(kept);
  };
  return { value: mergeAt([]) as Value, clashes };
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(
    (parent, key) => (isFields(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
    value,
  );
}

export function withValueAt<Value>(whole: Value, [key, ...rest]: Path, value: unknown): Value {
  if (key === undefined) return value as Value;
  const fields = Object.entries({ ...whole, [key]: withValueAt(valueAt(whole, [key]), rest, value) });
  return Object.fromEntries(fields.filter(([, one]) => one !== undefined)) as Value;
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
