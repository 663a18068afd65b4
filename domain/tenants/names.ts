// The names that manifests and other programs rely on.

export const TENANT_GROUP = 'kubespaces.io';
export const TENANT_FINALIZER = `${TENANT_GROUP}/finalizer`;
export const TENANT_LABEL = `${TENANT_GROUP}/tenant`;
export const KUBECONFIG_KEY = 'config';

export function namespaceOf(tenant: string, spec: { targetNamespace?: string }): string {
  const { targetNamespace = '' } = spec;
  return targetNamespace === '' ? `kubespaces-tenant-${tenant}` : targetNamespace;
}

/** vCluster's control plane writes this Secret into the tenant's namespace. */
export function kubeconfigSecretOf(tenant: string): string {
  return `vc-${tenant}`;
}
