// A namespace is a tenant's only if it names that very Tenant, by UID, as its controller. Labels prove nothing.
import type { Condition, KubeObject, Labels } from '../../../platform/domain/kubernetes/objects.ts';
import { controllerOf } from '../../../platform/domain/kubernetes/pods.ts';
import { labelsOf, namespaceOf, PROTECTION_LABEL, TENANT_GROUP } from './names.ts';
import type { TenantObject } from './objects.ts';
import { deleting, failed, type TenantState } from './status.ts';

export function isNamespaceOf(tenant: TenantObject, namespace: KubeObject): boolean {
  const owner = controllerOf(namespace);
  return owner !== undefined && owner.uid === tenant.metadata.uid;
}

export function newNamespace(tenant: TenantObject): KubeObject {
  const { name, uid = '' } = tenant.metadata;
  const owner = { apiVersion: `${TENANT_GROUP}/v1alpha1`, kind: 'Tenant', name, uid, controller: true };
  return {
    metadata: { name: namespaceOf(name, tenant.spec), labels: namespaceLabels(tenant), ownerReferences: [owner] },
  };
}

/** The labels that a tenant's namespace should have, with those of others kept. */
export function namespaceLabels({ metadata, spec }: TenantObject, found: Labels = {}): Labels {
  return {
    ...Object.fromEntries(Object.entries(found).filter(([key]) => key !== PROTECTION_LABEL)),
    ...labelsOf(metadata.name),
    ...(spec.deletionProtection && { [PROTECTION_LABEL]: 'true' }),
  };
}

/** Why the tenant cannot have its namespace now. `reserved` are those of the agent and of the Gateways. */
export function namespaceObstacle(
  tenant: TenantObject,
  found: KubeObject | undefined,
  reserved: readonly string[],
): TenantState | undefined {
  const name = namespaceOf(tenant.metadata.name, tenant.spec);
  const refuse = (cause: string): TenantState =>
    failed(
      'NamespaceFailed',
      `The namespace ${name} ${cause}. Create the tenant again with another name or targetNamespace.`,
    );
  if (reserved.includes(name)) return refuse('is that of the agent or of a Gateway');
  if (!found) return undefined;
  if (found.metadata.deletionTimestamp) {
    const message = `The namespace ${name} is being deleted. The tenant starts in a new one, empty, when it is gone.`;
    return { phase: 'Pending', reason: 'NamespaceTerminating', message };
  }
  if (isNamespaceOf(tenant, found)) return undefined;
  const owner = controllerOf(found);
  if (owner?.kind !== 'Tenant') return refuse('exists, and was not created for this tenant');
  return refuse(`belongs to ${owner.name === tenant.metadata.name ? 'an earlier' : 'the'} tenant ${owner.name}`);
}

/** A namespace's conditions name what keeps it, such as a finalizer on a volume claim. */
export function terminatingState({
  metadata,
  status,
}: KubeObject & { status?: { conditions?: Condition[] } }): TenantState {
  const causes = (status?.conditions ?? [])
    .filter((condition) => condition.status === 'True')
    .map(({ message }) => message);
  return deleting([`Waiting for the namespace ${metadata.name} to go.`, ...causes].join(' '));
}
