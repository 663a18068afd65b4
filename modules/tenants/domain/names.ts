// The names that manifests and other programs rely on.
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';

export const TENANT_GROUP = 'kubespaces.io';
export const TENANT_FINALIZER = `${TENANT_GROUP}/finalizer`;
export const TENANT_LABEL = `${TENANT_GROUP}/tenant`;
/** On the namespace of a protected tenant, for the admission policy. */
export const PROTECTION_LABEL = `${TENANT_GROUP}/deletion-protection`;
/** On a Helm release record: its revision and a digest of the chart and values that it was made from. */
export const INPUTS_LABEL = `${TENANT_GROUP}/inputs`;
/** On a control plane whose pod was refused: the quota with which it was last tried. */
export const QUOTA_ANNOTATION = `${TENANT_GROUP}/quota`;
/** vCluster puts the tenant's name there on each pod that it runs for the tenant. */
export const SYNCED_LABEL = 'vcluster.loft.sh/managed-by';
export const KUBECONFIG_KEY = 'config';

export function namespaceOf(tenant: string, spec: { targetNamespace?: string }): string {
  const { targetNamespace = '' } = spec;
  return targetNamespace === '' ? `kubespaces-tenant-${tenant}` : targetNamespace;
}

/** vCluster's control plane writes this Secret into the tenant's namespace. */
export function kubeconfigSecretOf(tenant: string): string {
  return `vc-${tenant}`;
}

/** That of the Certificate for the tenant's apps, and of its Secret. */
export function certificateOf(tenant: string): string {
  return `${tenant}-apps-tls`;
}

/** Those of everything that the controller makes for a tenant. */
export function labelsOf(tenant: string): Labels {
  return { 'app.kubernetes.io/managed-by': 'kubespaces-operator', [TENANT_LABEL]: tenant };
}
