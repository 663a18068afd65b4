import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import type { Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { LAB_RESOURCES } from '../adapters/custom-resources.ts';
import { FINALIZER, hasFinalizer, isMirror } from '../domain/cluster/objects.ts';

/** Takes the agent's finalizers and mirrors out of a namespace. What was made there stays. */
export async function leaveNamespace(client: KubeClient, namespace: string): Promise<void> {
  for (const resource of Object.values(LAB_RESOURCES)) {
    for (const object of await client.list(resource, { namespace, metadataOnly: true })) {
      await (isMirror(object) ? deleteMirror : dropFinalizer)(client, resource, object);
    }
  }
}

/** The finalizer goes first, or the deletion would read as a release. */
export async function deleteMirror(client: KubeClient, resource: Resource, object: KubeObject): Promise<void> {
  await dropFinalizer(client, resource, object);
  await client.delete(resource, object.metadata, { uid: object.metadata.uid });
}

async function dropFinalizer(client: KubeClient, resource: Resource, object: KubeObject): Promise<void> {
  if (!hasFinalizer(object)) return;
  const { resourceVersion, finalizers = [] } = object.metadata;
  const body = { metadata: { resourceVersion, finalizers: finalizers.filter((name) => name !== FINALIZER) } };
  await client.patch(resource, object.metadata, { type: 'merge', body });
}
