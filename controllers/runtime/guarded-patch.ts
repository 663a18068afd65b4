import type { KubeClient } from '../../adapters/kubernetes/client.ts';
import type { Informer } from '../../adapters/kubernetes/informer.ts';
import type { KubeObject } from '../../domain/kubernetes/objects.ts';

/** Sets one field if the object is still as it was read, and shows the result to the next pass. */
export async function guardedPatch<T extends KubeObject>(
  client: KubeClient,
  informer: Informer<T>,
  { metadata }: T,
  { path, value, subresource }: { path: string; value: unknown; subresource?: string },
): Promise<T> {
  if (!metadata.resourceVersion) throw new TypeError(`${metadata.name} has no resourceVersion to guard a write with`);
  const body = [
    // Setting the version makes a mismatch a 409. A failed `test` would be a 422, like an invalid value.
    { op: 'replace', path: '/metadata/resourceVersion', value: metadata.resourceVersion },
    { op: 'add', path, value },
  ];
  const saved = await client.patch(informer.resource, metadata, { type: 'json', body, subresource });
  informer.assume(saved);
  return saved;
}
