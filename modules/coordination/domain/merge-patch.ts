// JSON merge patch (RFC 7396), and Kubernetes' strategic variant as far as a Lease needs it.
import { isMapping } from '../../../platform/domain/json-data.ts';
import { badRequest } from './status.ts';

type Fields = Record<string, unknown>;

/** Hints about order and about unions. A Lease has no list whose order counts, and no union. */
const IGNORED_DIRECTIVE = /^\$(patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;

export function mergePatch(target: unknown, patch: unknown): unknown {
  return isMapping(patch) ? mergeFields(target, Object.entries(patch), mergePatch) : patch;
}

/** Obeys `$patch`, and merges `ownerReferences` by uid. Null means that the value is removed. */
export function strategicMergePatch(target: unknown, patch: unknown, field?: string): unknown {
  if (field === 'ownerReferences' && Array.isArray(patch)) return mergeByUid(target, patch);
  if (!isMapping(patch)) return patch;
  const { $patch: directive = 'merge' } = patch;
  if (directive === 'delete') return null;
  if (directive !== 'merge' && directive !== 'replace') throw badRequest('$patch must be merge, replace or delete.');
  const changes = Object.entries(patch).filter(([name]) => !IGNORED_DIRECTIVE.test(name));
  return mergeFields(directive === 'replace' ? {} : target, changes, strategicMergePatch);
}

function mergeFields(target: unknown, changes: [string, unknown][], merge: typeof strategicMergePatch): Fields {
  // In a Map, a key such as __proto__ is like any other.
  const fields = new Map(Object.entries(isMapping(target) ? target : {}));
  for (const [name, change] of changes) {
    const merged = merge(fields.get(name), change, name);
    if (merged === null) fields.delete(name);
    else fields.set(name, merged);
  }
  return Object.fromEntries(fields);
}

function mergeByUid(target: unknown, changes: unknown[]): unknown[] {
  const isReplace = (item: unknown): boolean => isMapping(item) && item.$patch === 'replace' && !('uid' in item);
  const byUid = (items: unknown[]): [string, unknown][] =>
    items.map((item) => {
      if (!isMapping(item) || typeof item.uid !== 'string') throw badRequest('Each owner reference needs its uid.');
      return [item.uid, item];
    });
  if (changes.some(isReplace)) return changes.filter((item) => !isReplace(item));
  const owners = Object.fromEntries(byUid(Array.isArray(target) ? target : []));
  return Object.values(mergeFields(owners, byUid(changes), strategicMergePatch));
}
