import type { PolicyObject, RecordObject } from '../domain/applying/objects.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { crds, type ReconcilerId } from '../../../generated/crds.ts';
import { resource, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';

export function custom<T extends KubeObject>(id: ReconcilerId): Resource<T> {
  const { apiVersion, kind, plural } = crds[id];
  return resource(apiVersion, kind, plural);
}

export const POLICIES = custom<PolicyObject>('reconcileRightsizingPolicy');
export const RECORDS = custom<RecordObject>('reconcileRightsizingRecommendation');
