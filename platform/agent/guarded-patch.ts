import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { Informer } from '../adapters/kubernetes/informer.ts';
import { ifUnchanged } from '../adapters/kubernetes/json-patch.ts';
import type { KubeObject } from '../domain/kubernetes/objects.ts';

/** Sets one field if the object is still as it was read, and shows the result to the next pass. */
export async function guardedPatch<T extends KubeObject>(
  client: KubeClient,
  informer: Informer<T>,
  { metadata }: T,
  { path, value, subresource }: { path: string; value: unknown; subresource?: string },
): Promise<T> {
  const body = [ifUnchanged(metadata), { op: 'add', path, value }];
  const saved = await client.patch(informer.resource, metadata, { type: 'json', body, subresource });
  informer.assume(saved);
  return saved;
}
