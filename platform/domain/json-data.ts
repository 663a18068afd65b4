// Manifests are read as untyped data, because a file may hold anything.

export type Path = readonly (string | number)[];

/** The rest of a destructuring `satisfies` this only while it names every field, so a new one is a compile error. */
export type NoFields = Record<string, never>;

export interface Assignment {
  path: Path;
  /** Undefined removes the key, and with it a mapping that it leaves empty. */
  value: string | number | null | undefined;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(data: unknown, ...path: Path): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function listAt(data: unknown, ...path: Path): unknown[] {
  const value = valueAt(data, ...path);
  return Array.isArray(value) ? value : [];
}

/** Kubernetes reads an empty name as no name. */
export function textAt(data: unknown, ...path: Path): string | undefined {
  const value = valueAt(data, ...path);
  return (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
}

/** Copies what it changes, so a value that YAML aliases share changes in one place only. Removals come last. */
export function withAssignments(data: unknown, assignments: readonly Assignment[]): unknown {
  let result = data;
  for (const { path, value } of assignments) if (value !== undefined) result = withValue(result, path, value);
  for (const { path, value } of assignments) if (value === undefined) result = without(result, path);
  return result;
}

function without(data: unknown, path: Path): unknown {
  if (valueAt(data, ...path) === undefined) return data;
  const parent = path.slice(0, -1);
  const isLastKey = Object.keys(valueAt(data, ...parent) as object).length === 1;
  return withValue(data, isLastKey ? parent : path, undefined);
}

function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(valueAt(data, key), rest, value);
  if (Array.isArray(data) && typeof key === 'number') return (data as unknown[]).with(key, child);
  const mapping = { ...(isMapping(data) ? data : {}), [key]: child };
  if (child === undefined) Reflect.deleteProperty(mapping, key);
  return mapping;
}
