// A lab's objects as a cluster has them, and the marks that the agent leaves on them.
import type {
  ClientSpec,
  ClientStatus,
  ExporterAccessPolicySpec,
  ExporterSpec,
  ExporterStatus,
  LabEntry,
  LeaseSpec,
  LeaseStatus,
  ReportedToken,
} from '../../../../generated/models.ts';
import { GROUP, LABELS, MANAGED_BY_HUB } from '../../../../platform/domain/kubernetes/names.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';

/** Holds a deletion until the hub knows of it, so that the hub never has to conclude one from an absence. */
export const FINALIZER = `${GROUP}/tell-hub`;
/** On a mirror: the uid of the hub's object. */
export const HUB_UID = `${GROUP}/hub-uid`;
/** On a lease: its changeable fields as they were when it was last in step. What differs from them is an edit. */
export const SYNCED_SPEC = `${GROUP}/synced-spec`;
export const HUB_LABEL = { [LABELS.managedBy]: MANAGED_BY_HUB };
export const CA_CONFIG_MAP = { name: 'jumpstarter-service-ca-cert', key: 'ca.crt' };

interface WithSpec<Spec, Status> extends KubeObject {
  spec?: Spec;
  status?: Status;
}

export interface ClusterObjects {
  policies: WithSpec<ExporterAccessPolicySpec, object>;
  clients: WithSpec<ClientSpec, ClientStatus>;
  exporters: WithSpec<ExporterSpec, ExporterStatus>;
  leases: WithSpec<LeaseSpec, LeaseStatus>;
}

export type ClusterObject = WithSpec<object, object>;
export type ClusterLease = ClusterObjects['leases'];
export type Identity = ClusterObjects[IdentityKind];
export type IdentityKind = 'clients' | 'exporters';

export const SECRET_SUFFIXES: Record<IdentityKind, string> = { clients: '-client', exporters: '-exporter' };

/** A Secret without its data. */
export interface TokenSecret extends KubeObject {
  token?: ReportedToken;
}

export function isMirror({ metadata }: KubeObject): boolean {
  return metadata.labels?.[LABELS.managedBy] === MANAGED_BY_HUB;
}

export function hasFinalizer({ metadata }: KubeObject): boolean {
  return metadata.finalizers?.includes(FINALIZER) ?? false;
}

/** Whether the two are one object, and do not just share a name. */
export function isCopyOf(entry: LabEntry, object: KubeObject): boolean {
  const { uid, annotations } = object.metadata;
  return isMirror(object) ? annotations?.[HUB_UID] === entry.object.metadata.uid : entry.clusterUid === uid;
}

export function secretNameOf(kind: IdentityKind, name: string): string {
  return name + SECRET_SUFFIXES[kind];
}

export function ownsSecret({ metadata, status }: Identity, secret: KubeObject): boolean {
  const { name, ownerReferences: owners = [] } = secret.metadata;
  return owners.length > 0 ? owners.some(({ uid }) => uid === metadata.uid) : status?.credential?.name === name;
}

/** The Secret of a deleted object of the same name, which the garbage collector has yet to remove. */
export function isLeftOver({ apiVersion, kind, metadata }: Identity, secret: KubeObject): boolean {
  const [owner, ...others] = secret.metadata.ownerReferences ?? [];
  if (!owner || others.length > 0 || owner.uid === metadata.uid) return false;
  return owner.apiVersion === apiVersion && owner.kind === kind && owner.name === metadata.name;
}
