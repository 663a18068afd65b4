// What kubectl asks before it asks for a Lease.
import type { KubernetesAPIGroup } from '../../generated/models.ts';
import { API_VERSION, GROUP } from '../../modules/coordination/domain/lease.ts';
import type { CoordinationHub } from '../../modules/coordination/hub/context.ts';
import { leaseDocument } from '../../modules/coordination/hub/contract.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

/** The release of Kubernetes whose answers the tests compare with the hub's. */
const KUBERNETES = { major: '1', minor: '34' };

const V1 = { groupVersion: API_VERSION, version: 'v1' };
const API_GROUP: KubernetesAPIGroup = {
  apiVersion: 'v1',
  kind: 'APIGroup',
  name: GROUP,
  versions: [V1],
  preferredVersion: V1,
};

export function getKubernetesVersion(
  _: Request<'getKubernetesVersion'>,
  hub: CoordinationHub,
): Reply<'getKubernetesVersion'> {
  const { major, minor } = KUBERNETES;
  return { status: 200, body: { major, minor, gitVersion: `v${major}.${minor}.0+allot-${hub.version}` } };
}

export function listKubernetesCoreVersions(): Reply<'listKubernetesCoreVersions'> {
  return { status: 200, body: { kind: 'APIVersions', versions: [] } };
}

export function getKubernetesNamespace({ path }: Request<'getKubernetesNamespace'>): Reply<'getKubernetesNamespace'> {
  return { status: 200, body: { apiVersion: 'v1', kind: 'Namespace', metadata: { name: path.namespace } } };
}

export function listKubernetesGroups(): Reply<'listKubernetesGroups'> {
  return { status: 200, body: { apiVersion: 'v1', kind: 'APIGroupList', groups: [API_GROUP] } };
}

export function getCoordinationGroup(): Reply<'getCoordinationGroup'> {
  return { status: 200, body: API_GROUP };
}

export function listCoordinationResources(): Reply<'listCoordinationResources'> {
  const verbs = ['create', 'delete', 'get', 'list', 'patch', 'update', 'watch'];
  const resources = [{ name: 'leases', singularName: 'lease', namespaced: true, kind: 'Lease', verbs }];
  return { status: 200, body: { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: API_VERSION, resources } };
}

export function listKubernetesSchemas(): Reply<'listKubernetesSchemas'> {
  const path = `apis/${API_VERSION}`;
  return { status: 200, body: { paths: { [path]: { serverRelativeURL: `/openapi/v3/${path}` } } } };
}

export function getCoordinationSchema(): Reply<'getCoordinationSchema'> {
  return { status: 200, body: leaseDocument() };
}
