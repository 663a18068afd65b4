import { NAMESPACES } from '../../../platform/adapters/kubernetes/resources.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { isNamespaceOf, namespaceLabels, namespaceObstacle, newNamespace } from '../domain/namespace.ts';
import { Halt, type Pass } from './pass.ts';

/** Halts unless the tenant has a namespace of its own afterwards. */
export async function claimNamespace(pass: Pass): Promise<void> {
  const { client, reserved } = pass.term;
  const found = await findNamespace(pass);
  const obstacle = namespaceObstacle(pass.tenant, found, reserved);
  if (obstacle) throw new Halt(obstacle);
  // A create fails if someone else was quicker, where an apply would take theirs over.
  if (found) await labelNamespace(pass, found);
  else await client.create(NAMESPACES, newNamespace(pass.tenant));
  pass.hasNamespace = true;
}

/** Never from a cache. It notes whether the namespace is the tenant's, and of one that is gone, keeps what was known. */
export async function findNamespace(pass: Pass): Promise<KubeObject | undefined> {
  const found = await pass.term.client.get(NAMESPACES, { name: pass.release.namespace });
  if (found) pass.hasNamespace = isNamespaceOf(pass.tenant, found);
  return found;
}

export async function labelNamespace({ term, tenant }: Pass, namespace: KubeObject): Promise<KubeObject> {
  const labels = namespaceLabels(tenant, namespace.metadata.labels);
  if (isSameJson(labels, namespace.metadata.labels)) return namespace;
  return term.client.replace(NAMESPACES, { ...namespace, metadata: { ...namespace.metadata, labels } });
}
