// The hub keeps only the newest state of each Lease, so a watch gets one event for all that happened since its last.
import type { CoordinationLease } from '../../../generated/models.ts';
import type { LabelSelector } from '../../../platform/domain/kubernetes/objects.ts';
import { selects } from '../../../platform/domain/kubernetes/selectors.ts';
import { API_VERSION, toLease, type StoredLease } from './lease.ts';

/** What has happened to a Lease since a version. */
export interface LeaseChange {
  lease: StoredLease;
  isNew: boolean;
  isRelabelled: boolean;
  isDeleted: boolean;
}

export interface LeaseEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: CoordinationLease;
}

/** To a watcher, a Lease that stops matching its selector is deleted. */
export function eventOf(
  { lease, isNew, isRelabelled, isDeleted }: LeaseChange,
  selector: LabelSelector,
): LeaseEvent | undefined {
  const matches = selects(selector, lease.content.labels);
  if (matches && !isDeleted) return { type: isNew ? 'ADDED' : 'MODIFIED', object: toLease(lease) };
  const mayHaveMatched = !isNew && (matches || isRelabelled);
  return mayHaveMatched ? { type: 'DELETED', object: toLease(lease) } : undefined;
}

export function bookmarkAt(resourceVersion: string, endsInitialEvents = false): LeaseEvent {
  const annotations = endsInitialEvents ? { 'k8s.io/initial-events-end': 'true' } : undefined;
  const metadata = { resourceVersion, annotations };
  return { type: 'BOOKMARK', object: { apiVersion: API_VERSION, kind: 'Lease', metadata, spec: {} } };
}
