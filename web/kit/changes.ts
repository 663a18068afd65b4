// Compares two JSON values, field by field.

export interface FieldChange {
  /** Such as `spec.windows[0].schedule`. Empty when the values compared have no fields. */
  path: string;
  /** As text, and undefined on the side that lacks the field. */
  before: string | undefined;
  after: string | undefined;
}

/** The order of keys does not count. An empty list or object is a value, since it can differ in meaning from none. */
export function changesBetween(before: unknown, after: unknown, path = ''): FieldChange[] {
  const [left, right] = [fieldsOf(before, path), fieldsOf(after, path)];
  if (left.size + right.size === 0) {
    if (JSON.stringify(before) === JSON.stringify(after)) return [];
    const isAlike = print(before) === print(after);
    return [{ path, before: print(before, isAlike), after: print(after, isAlike) }];
  }
  const inner = [...new Set([...left.keys(), ...right.keys()])].flatMap((field) =>
    changesBetween(left.get(field), right.get(field), field),
  );
  return [...changesBetween(leafOf(before, left), leafOf(after, right), path), ...inner];
}

/** By path. A list of plain values has none, because it reads best on one line. */
function fieldsOf(value: unknown, path: string): Map<string, unknown> {
  if (!isNested(value)) return new Map();
  if (Array.isArray(value)) return new Map(value.some(isNested) ? value.map((item, i) => [`${path}[${i}]`, item]) : []);
  const pathOf = (key: string): string =>
    /^[\w-]+$/.test(key) ? `${path}${path && '.'}${key}` : `${path}[${JSON.stringify(key)}]`;
  return new Map(Object.entries(value).map(([key, item]) => [pathOf(key), item]));
}

/** What is left to show of a value once its fields are. */
function leafOf(value: unknown, fields: Map<string, unknown>): unknown {
  const isBlank = value === null || (isNested(value) && Object.keys(value).length === 0);
  return fields.size > 0 || isBlank ? undefined : value;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Text goes without quotes, unless they are all that tells it from the other side, as with "1" and 1. */
export function print(value: unknown, isExact = false): string | undefined {
  if (value === undefined) return undefined;
  if (isExact) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => print(item)).join(', ')}]`;
  return typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
}
