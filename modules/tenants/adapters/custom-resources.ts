// What the tenant controller reads and writes.
import { custom, resource, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { ControlPlane, Gateway, KubeEvent, OwnedObject, TenantObject } from '../domain/objects.ts';
import type { OwnedKind } from '../domain/owned.ts';

const GATEWAY_API = 'gateway.networking.k8s.io';
const RBAC = 'rbac.authorization.k8s.io/v1';

export const TENANTS = custom<TenantObject>('reconcileTenant');
export const EVENT_MESSAGES = resource<KubeEvent>('v1', 'Event', 'events');
export const GATEWAYS = resource<Gateway>(`${GATEWAY_API}/v1`, 'Gateway', 'gateways');

/** The versions of each kind. A cluster may serve any of them, or none where the kind is a CRD's. */
export const OWNED: Record<OwnedKind, Resource<OwnedObject>[]> = {
  ResourceQuota: [resource('v1', 'ResourceQuota', 'resourcequotas')],
  LimitRange: [resource('v1', 'LimitRange', 'limitranges')],
  NetworkPolicy: [resource('networking.k8s.io/v1', 'NetworkPolicy', 'networkpolicies')],
  ReferenceGrant: [resource(`${GATEWAY_API}/v1beta1`, 'ReferenceGrant', 'referencegrants')],
  TLSRoute: ['v1', 'v1alpha2'].map((version) => resource(`${GATEWAY_API}/${version}`, 'TLSRoute', 'tlsroutes')),
  Certificate: [resource('cert-manager.io/v1', 'Certificate', 'certificates')],
};

/** vCluster runs as the first, or without a volume as the second. */
export const CONTROL_PLANES = [
  resource<ControlPlane>('apps/v1', 'StatefulSet', 'statefulsets'),
  resource<ControlPlane>('apps/v1', 'Deployment', 'deployments'),
];

export const CLUSTER_RBAC = [
  resource(RBAC, 'ClusterRoleBinding', 'clusterrolebindings'),
  resource(RBAC, 'ClusterRole', 'clusterroles'),
];

/** With Secrets, the kinds of which vCluster's chart is made. */
export const CHART_KINDS: Resource[] = [
  ...CONTROL_PLANES,
  ...CLUSTER_RBAC,
  resource(RBAC, 'RoleBinding', 'rolebindings'),
  resource(RBAC, 'Role', 'roles'),
  resource('v1', 'Service', 'services'),
  resource('v1', 'ServiceAccount', 'serviceaccounts'),
];
