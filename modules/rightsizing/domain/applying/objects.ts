import type {
  RightsizingPolicySpec,
  RightsizingPolicyStatus,
  RightsizingRecommendationSpec,
  RightsizingRecommendationStatus,
} from '../../../../generated/crds.ts';
import type { WorkloadRef } from '../../../../generated/models.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';

export interface PolicyObject extends KubeObject {
  spec?: RightsizingPolicySpec;
  status?: RightsizingPolicyStatus;
}

/** A RightsizingRecommendation. In code it is the workload's record, to tell it from the hub's recommendation. */
export interface RecordObject extends KubeObject {
  spec: RightsizingRecommendationSpec;
  status?: RightsizingRecommendationStatus;
}

export function workloadOfRecord({ metadata, spec: { targetRef } }: RecordObject): WorkloadRef {
  return { namespace: metadata.namespace ?? '', kind: targetRef.kind, name: targetRef.name };
}
