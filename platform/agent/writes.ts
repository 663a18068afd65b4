// Writes to an object that a controller has cached. Each fails if the object has changed since.
import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { Informer } from '../adapters/kubernetes/informer.ts';
import { ifUnchanged } from '../adapters/kubernetes/json-patch.ts';
import { isSameJson } from '../domain/kubernetes/json.ts';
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

/** Replaces the whole status, unless it is the same. A 409 means that `object` is out of date. */
export async function saveStatus<T extends KubeObject & { status?: object }>(
  client: KubeClient,
  informer: Informer<T>,
  object: T,
  status: NonNullable<T['status']>,
): Promise<T> {
  if (isSameJson(object.status ?? {}, status)) return object;
  return guardedPatch(client, informer, object, { path: '/status', value: status, subresource: 'status' });
}

/** Adds or removes one finalizer and keeps the others. A 409 means that `object` is out of date. */
export async function setFinalizer<T extends KubeObject>(
  client: KubeClient,
  informer: Informer<T>,
  object: T,
  { name, present }: { name: string; present: boolean },
): Promise<T> {
  const { finalizers = [] } = object.metadata;
  if (finalizers.includes(name) === present) return object;
  const value = present ? [...finalizers, name] : finalizers.filter((other) => other !== name);
  return guardedPatch(client, informer, object, { path: '/metadata/finalizers', value });
}
