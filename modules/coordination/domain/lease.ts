import type { CoordinationLease, CoordinationLeaseMetadata, CoordinationLeaseSpec } from '../../../generated/models.ts';
import { MINUTE } from '../../../platform/domain/time.ts';

export const GROUP = 'coordination.k8s.io';
export const API_VERSION = `${GROUP}/v1` as const;

export const LIMITS = {
  leasesPerNamespace: 1000,
  /** As JSON. */
  leaseKiB: 64,
  bodyKiB: 256,
  patchOperations: 100,
  /** For each caller, on each replica. */
  watches: 200,
  watchDuration: 30 * MINUTE,
  /** How long a deletion is remembered, for a watch that resumes. */
  tombstoneLifetime: 10 * MINUTE,
};

export interface LeaseName {
  namespace: string;
  name: string;
}

/** What a caller decides about a Lease. The hub sets the rest. */
export interface LeaseContent extends Pick<
  CoordinationLeaseMetadata,
  'generateName' | 'labels' | 'annotations' | 'ownerReferences'
> {
  spec: CoordinationLeaseSpec;
}

export interface StoredLease extends LeaseName {
  uid: string;
  /** Absent only after a dry run of its creation. */
  resourceVersion?: string;
  creationTimestamp: string;
  content: LeaseContent;
}

export function toLease({ content: { spec, ...chosen }, ...assigned }: StoredLease): CoordinationLease {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = assigned;
  const metadata = { name, namespace, uid, resourceVersion, creationTimestamp, ...chosen };
  return { apiVersion: API_VERSION, kind: 'Lease', metadata, spec };
}

/** Kubernetes reads a null as a field that was left out, and its Go types write one for an unset time. */
export function parseWithoutNulls(json: string): unknown {
  return JSON.parse(json, (_, value: unknown) => value ?? undefined);
}
