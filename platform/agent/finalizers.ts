import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { Informer } from '../adapters/kubernetes/informer.ts';
import type { KubeObject } from '../domain/kubernetes/objects.ts';
import { guardedPatch } from './guarded-patch.ts';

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
