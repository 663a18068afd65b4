// What the hub is told about a cluster's objects, by the agent and by an import.
import {
  ExporterState,
  type LabEntry,
  type LabKind,
  type LabReport,
  type LeaseStatus,
  type ReportedLease,
  type ReportedMetadata,
  type ReportedRef,
  type ReportOutcome,
} from '../../../../generated/models.ts';
import { compareText } from '../../../../platform/domain/collections.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { editedFields } from './lease-spec.ts';
import {
  hasFinalizer,
  HUB_UID,
  isCopyOf,
  isMirror,
  ownsSecret,
  type ClusterLease,
  type ClusterObject,
  type ClusterObjects,
  type TokenSecret,
} from './objects.ts';

type Lists = Required<LabReport>;

/** One item for one of a report's lists. */
export type Item = { [List in keyof Lists]: { list: List; value: Lists[List][number] } }[keyof Lists];

/** An object with what belongs to it. `entry` is the hub's object of the same name. */
export interface Subject {
  kind: LabKind;
  object: ClusterObject;
  secret?: TokenSecret;
  entry?: LabEntry;
}

export function describe({ kind, object, secret }: Subject): Item {
  const metadata = metadataOf(object);
  switch (kind) {
    case 'policies':
      return { list: kind, value: { metadata, spec: object.spec ?? {} } };
    case 'clients':
      return { list: kind, value: { metadata, spec: object.spec ?? {}, token: tokenOf(object, secret) } };
    case 'exporters': {
      const { spec = {}, status: { devices, exporterStatus } = {} } = object as ClusterObjects['exporters'];
      const state = ExporterState.find((known) => known === exporterStatus);
      return { list: kind, value: { metadata, spec, token: tokenOf(object, secret), devices, state } };
    }
    case 'leases': {
      const lease = object as ClusterLease;
      const { spec = { clientRef: {} } } = lease;
      return { list: kind, value: { metadata, spec, edited: editedFields(lease), grant: grantOf(lease) } };
    }
  }
}

/** The subject's entry, unless that only shares the object's name. */
export function copyInHub({ entry, object }: Subject): LabEntry | undefined {
  return entry && isCopyOf(entry, object) ? entry : undefined;
}

/** What the hub has yet to learn of the object, if anything. */
export function newsOf(subject: Subject): Item | undefined {
  const { kind, object } = subject;
  const entry = copyInHub(subject);
  if (kind === 'leases') return newsOfLease({ ...subject, entry });
  if (isMirror(object)) return undefined;
  const { deletionTimestamp, labels = {}, generation } = object.metadata;
  if (deletionTimestamp) return (entry ?? hasFinalizer(object)) ? removalOf(kind, object) : undefined;
  const token = tokenOf(object, subject.secret);
  const isKnown =
    entry?.object.origin === 'cluster' &&
    entry.clusterGeneration === generation &&
    isSameJson(entry.object.metadata.labels, labels) &&
    (token === undefined || token.sha256 === entry.tokenSha256);
  return isKnown ? undefined : describe(subject);
}

function newsOfLease(subject: Subject): Item | undefined {
  const { entry } = subject;
  const lease = subject.object as ClusterLease;
  const known = entry?.object.kind === 'Lease' ? entry.object.status : undefined;
  if (known?.ended) return undefined;
  // A report of it may have reached the hub without an answer coming back.
  if (lease.metadata.deletionTimestamp) return (known ?? hasFinalizer(lease)) ? removalOf('leases', lease) : undefined;
  if (known && isOver(lease)) return removalOf('leases', lease);
  if (isMirror(lease) || lease.status?.ended) return undefined;
  return known && isUpToDate(entry, known, lease) ? undefined : describe(subject);
}

function isUpToDate(entry: LabEntry | undefined, { exporterRef }: LeaseStatus, lease: ClusterLease): boolean {
  return entry?.clusterGeneration === lease.metadata.generation && (exporterRef !== undefined || !grantOf(lease));
}

export function isOver({ spec, status }: ClusterLease): boolean {
  return spec?.release === true || status?.ended === true;
}

export function removalOf(kind: LabKind, object: KubeObject): Item {
  const { name, uid = '', annotations } = object.metadata;
  return {
    list: 'removed',
    value: { kind, name, uid: (isMirror(object) ? annotations?.[HUB_UID] : undefined) ?? uid },
  };
}

export function refOf(item: Item): ReportedRef {
  if (item.list === 'removed' || item.list === 'missing') return item.value;
  const { name, uid } = item.value.metadata;
  return { kind: item.list, name, uid };
}

/**
 * So that a report can be cut anywhere: a policy is there before what it guards and before the one that it replaces
 * goes, and holders have their devices before a waiter can take one. The sort is stable.
 */
export function compareItems(a: Item, b: Item): number {
  const arrival = (item: Item): string => (item.list === 'leases' ? item.value.metadata.creationTimestamp : '');
  return rankOf(a) - rankOf(b) || compareText(arrival(a), arrival(b));
}

function rankOf(item: Item): number {
  const rank = ['policies', 'clients', 'exporters', 'removed', 'missing', 'leases'].indexOf(item.list);
  return item.list === 'leases' && !item.value.grant ? rank + 1 : rank;
}

export function reportOf(items: readonly Item[]): LabReport {
  const report: Partial<Record<keyof Lists, unknown[]>> = {};
  for (const { list, value } of items) (report[list] ??= []).push(value);
  return report as LabReport;
}

/** For a new policy that cannot even be sent: one that allows nothing, as the hub makes for one that it refuses. */
export function standInFor(item: Item, entry: LabEntry | undefined): Item | undefined {
  if (item.list !== 'policies' || entry) return undefined;
  return { list: 'policies', value: { metadata: { ...item.value.metadata, generation: 0, labels: {} }, spec: {} } };
}

/** Only a lease may be left out of an import. Without one of its policies, a lab could be open to everybody. */
export function stopsImport(outcomes: readonly ReportOutcome[]): boolean {
  return outcomes.some(({ kind, result }) => result === 'refused' && kind !== 'leases');
}

function metadataOf({ metadata }: KubeObject): ReportedMetadata {
  const { name, uid = '', generation = 0, creationTimestamp = '', labels = {} } = metadata;
  return { name, uid, generation, creationTimestamp, labels };
}

function tokenOf(object: ClusterObject, secret: TokenSecret | undefined): TokenSecret['token'] {
  return secret && ownsSecret(object, secret) ? secret.token : undefined;
}

function grantOf({ status }: ClusterLease): ReportedLease['grant'] {
  if (!status?.exporterRef?.name || !status.beginTime) return undefined;
  const { exporterRef, beginTime, priority, spotAccess } = status;
  return { exporter: exporterRef.name ?? '', beginTime, priority, spotAccess };
}
