// What an object in the cluster should look like, apart from its status.
import type { LabEntry, LabKind } from '../../../../generated/models.ts';
import type { Labels } from '../../../../platform/domain/kubernetes/objects.ts';
import { ENDED_LABEL } from '../names.ts';
import { specInStep, syncedSpecOf } from './lease-spec.ts';
import {
  FINALIZER,
  HUB_LABEL,
  HUB_UID,
  isMirror,
  SYNCED_SPEC,
  type ClusterLease,
  type ClusterObject,
} from './objects.ts';

export interface Shape {
  labels: Labels;
  annotations: Labels;
  finalizers: string[];
  spec: object;
}

export function shapeOf({
  metadata: { labels = {}, annotations = {}, finalizers = [] },
  spec = {},
}: ClusterObject): Shape {
  return { labels, annotations, finalizers, spec };
}

/** Only the hub's own objects are mirrored, and not those that it has kept from a cluster. */
export function isMirrored({ clusterUid }: LabEntry): boolean {
  return clusterUid === undefined;
}

export function newMirrorOf(entry: LabEntry): ClusterObject {
  const { name, namespace } = entry.object.metadata;
  const blank = { metadata: { name, labels: HUB_LABEL }, spec: entry.object.spec };
  const { spec, ...metadata } = wantedShape(entry.kind, blank, entry);
  return { metadata: { name, namespace, ...metadata }, spec };
}

/** `entry` is the hub's copy of this very object. */
export function wantedShape(kind: LabKind, object: ClusterObject, entry: LabEntry | undefined): Shape {
  const shape = shapeOf(object);
  if (entry && isMirror(object)) {
    const { metadata, spec } = entry.object;
    shape.labels = { ...metadata.labels, ...HUB_LABEL };
    shape.annotations = { ...shape.annotations, [HUB_UID]: metadata.uid };
    if (kind !== 'leases') shape.spec = spec;
  }
  if (kind === 'leases') return leaseShape(shape, object as ClusterLease, entry);
  return entry && !isMirror(object) ? withFinalizer(shape, true) : shape;
}

function leaseShape(shape: Shape, lease: ClusterLease, entry: LabEntry | undefined): Shape {
  const known = entry?.object.kind === 'Lease' ? entry.object : undefined;
  const hasEnded = (known ?? lease).status?.ended ?? false;
  const labels = hasEnded ? { ...shape.labels, [ENDED_LABEL]: 'true' } : shape.labels;
  const marked = known || hasEnded ? withFinalizer({ ...shape, labels }, !hasEnded) : shape;
  if (!known) return marked;
  const spec = specInStep(lease.spec ?? known.spec, known.spec);
  if (isMirror(lease)) return { ...marked, spec };
  return { ...marked, spec, annotations: { ...shape.annotations, [SYNCED_SPEC]: syncedSpecOf(spec) } };
}

function withFinalizer(shape: Shape, present: boolean): Shape {
  const { finalizers } = shape;
  if (finalizers.includes(FINALIZER) === present) return shape;
  return {
    ...shape,
    finalizers: present ? [...finalizers, FINALIZER] : finalizers.filter((name) => name !== FINALIZER),
  };
}
