import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { Informer } from '../adapters/kubernetes/informer.ts';
import { isSameJson } from '../domain/kubernetes/json.ts';
import type { KubeObject } from '../domain/kubernetes/objects.ts';
import { guardedPatch } from './guarded-patch.ts';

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
