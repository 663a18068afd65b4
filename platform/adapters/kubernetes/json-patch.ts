import type { KubeObject } from '../../domain/kubernetes/objects.ts';

/**
 * Opens a JSON patch that may only change the object as it was read. Setting the version makes a mismatch a 409. A
 * failed `test` would be a 422, like an invalid value.
 */
export function ifUnchanged({ name, resourceVersion }: KubeObject['metadata']): object {
  if (!resourceVersion) throw new TypeError(`${name} has no resourceVersion to guard a write with`);
  return { op: 'replace', path: '/metadata/resourceVersion', value: resourceVersion };
}
