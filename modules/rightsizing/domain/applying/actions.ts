// What a decision asks for. Each can be repeated without harm, so a pass that was cut short is simply run again.
import type { ResourceName } from '../../../../generated/models.ts';
import type { HorizontalPodAutoscaler, Labels, Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import type { SizedSlot } from '../../../../platform/domain/kubernetes/sizes.ts';

export type Action = ResizePods | WriteTemplate | SetTarget | DisownTarget | RemovePod | UnmarkPods;

export interface ResizePods {
  kind: 'resize';
  pods: { pod: Pod; sizes: SizedSlot[] }[];
  annotations?: Labels;
}

export interface WriteTemplate {
  kind: 'writeTemplate';
  /** Values to put in the template and own there. The agent gives up every other field. */
  own: SizedSlot[];
  /** Values to put back without owning them. */
  restore: SizedSlot[];
  annotations: Labels;
}

export interface SetTarget {
  kind: 'setTarget';
  autoscaler: HorizontalPodAutoscaler;
  resource: ResourceName;
  target: number;
}

export interface DisownTarget {
  kind: 'disownTarget';
  autoscaler: HorizontalPodAutoscaler;
}

/** An eviction respects disruption budgets. Only a pod that serves nobody is deleted outright. */
export interface RemovePod {
  kind: 'evict' | 'delete';
  pod: Pod;
}

export interface UnmarkPods {
  kind: 'unmark';
  pods: Pod[];
}

export interface Failure {
  action: Action;
  /** Of the API server's answer, or 0 without one. */
  status: number;
  causes?: readonly string[];
  message: string;
}
