// What a write must satisfy beyond the contract's types, with the status that Kubernetes gives each fault.
import type {
  CoordinationLease,
  CoordinationLeaseMetadata,
  CoordinationLeaseSpec,
  KubernetesDeleteOptions,
  KubernetesStatusCause,
} from '../../../generated/models.ts';
import { unlessEmpty } from '../../../platform/domain/collections.ts';
import { isDnsSubdomain } from '../../../platform/domain/dns-label.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../../../platform/domain/kubernetes/labels.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { LIMITS, type LeaseContent, type LeaseName, type StoredLease } from './lease.ts';
import { normalizeMicroTime } from './micro-time.ts';
import { badRequest, conflict, invalid } from './status.ts';

const NAME_RULE = "must be up to 253 lower-case letters, digits, '-' or '.', with a letter or digit at both ends";
const MOST_CAUSES = 10;

/** Checks the Lease that a caller wants at `target`, and returns what there is to store of it. */
export function contentOf(target: LeaseName, { metadata, spec = {} }: CoordinationLease): LeaseContent {
  for (const field of ['namespace', 'name'] as const) {
    if (metadata[field] && metadata[field] !== target[field]) {
      throw badRequest(`metadata.${field} must be ${target[field]}, as in the URL.`);
    }
  }
  const content = {
    generateName: unlessEmpty(metadata.generateName),
    labels: unlessEmpty(metadata.labels),
    annotations: unlessEmpty(metadata.annotations),
    ownerReferences: unlessEmpty(metadata.ownerReferences),
    spec: { ...spec, acquireTime: timeOf(spec, 'acquireTime'), renewTime: timeOf(spec, 'renewTime') },
  };
  requireSize(content, LIMITS.leaseKiB);
  const causes = [...nameFaults(target.name), ...metadataFaults(metadata), ...specFaults(spec)];
  if (causes.length > 0) throw invalid(target.name.slice(0, 253), causes.slice(0, MOST_CAUSES));
  return content;
}

export function requireSize(lease: unknown, mostKiB: number): void {
  if (new TextEncoder().encode(JSON.stringify(lease)).length > mostKiB * 1024) {
    throw new Problem(
      413,
      'lease_too_large',
      `A Lease may hold at most ${LIMITS.leaseKiB} KiB. Shorten its annotations.`,
    );
  }
}

/** The compare of compare-and-swap. An empty string is how protobuf leaves a field out. */
export function requirePreconditions(current: StoredLease, given: KubernetesDeleteOptions['preconditions'] = {}): void {
  if (given.uid && given.uid !== current.uid) {
    throw conflict(current.name, `has the uid ${current.uid}, and the request is for another`);
  }
  if (given.resourceVersion && given.resourceVersion !== current.resourceVersion) {
    throw conflict(current.name, 'has been modified since the resourceVersion in the request');
  }
}

/** A Lease is never overwritten blindly, or two candidates could both win. */
export function requireVersion(name: string, { resourceVersion }: CoordinationLeaseMetadata): void {
  if (!resourceVersion || resourceVersion === '0') {
    throw invalid(name, [fault('metadata.resourceVersion', 'must be specified for an update')]);
  }
}

function timeOf(spec: CoordinationLeaseSpec, field: 'acquireTime' | 'renewTime'): string | undefined {
  if (spec[field] === undefined) return undefined;
  const time = normalizeMicroTime(spec[field]);
  if (!time) throw badRequest(`spec.${field} must be a time that exists, like 2026-01-31T12:00:00.000000Z.`);
  return time;
}

function fault(field: string, message: string, reason = 'FieldValueInvalid'): KubernetesStatusCause {
  return { reason, field, message };
}

function* nameFaults(name: string): Generator<KubernetesStatusCause> {
  if (name === '') yield fault('metadata.name', 'is required, unless there is a generateName', 'FieldValueRequired');
  else if (!isDnsSubdomain(name)) yield fault('metadata.name', NAME_RULE);
}

function* metadataFaults(metadata: CoordinationLeaseMetadata): Generator<KubernetesStatusCause> {
  const { labels = {}, annotations = {}, finalizers = [] } = metadata;
  const badKey = (key: string): string =>
    `has the key "${key.slice(0, 64)}". A key is an optional DNS name and '/', then ${LABEL_NAME_RULE}`;
  for (const [key, value] of Object.entries(labels)) {
    if (!isLabelKey(key)) yield fault('metadata.labels', badKey(key));
    else if (!isLabelValue(value)) yield fault('metadata.labels', `must give ${key} ${LABEL_NAME_RULE}`);
  }
  for (const key of Object.keys(annotations)) {
    if (!isLabelKey(key.toLowerCase())) yield fault('metadata.annotations', badKey(key));
  }
  if (finalizers.length > 0) {
    yield fault('metadata.finalizers', 'must be empty, as the hub deletes a Lease at once', 'FieldValueForbidden');
  }
}

function* specFaults({
  leaseDurationSeconds = 1,
  leaseTransitions = 0,
}: CoordinationLeaseSpec): Generator<KubernetesStatusCause> {
  if (leaseDurationSeconds <= 0) yield fault('spec.leaseDurationSeconds', 'must be greater than 0');
  if (leaseTransitions < 0) yield fault('spec.leaseTransitions', 'must be greater than or equal to 0');
}
