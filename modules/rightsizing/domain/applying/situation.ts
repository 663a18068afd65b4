import type {
  ApplicationHealth,
  ConfigApproval,
  ConfigFlags,
  Resources,
  TimeWindow,
  WorkloadRecommendation,
  WorkloadRef,
} from '../../../../generated/models.ts';
import type {
  HorizontalPodAutoscaler,
  Labels,
  LimitRange,
  Node,
  Pod,
  PodDisruptionBudget,
  ResourceQuota,
  VerticalPodAutoscaler,
  WorkloadObject,
} from '../../../../platform/domain/kubernetes/objects.ts';
import type { Rules } from '../policy/rules.ts';
import type { Settings } from '../sizing/profiles.ts';
import type { QuotaClaim } from './state.ts';

/** A workload as the cluster shows it. Enough to take a change back, with no hub and no policy. */
export interface Target {
  now: number;
  workload: WorkloadRef;
  object: WorkloadObject;
  /** By name. Finished and terminating ones too. */
  pods: readonly Pod[];
  /** Where these are only the pods on the nodes of one group. */
  nodeGroup?: string;
  nodeOf: (pod: Pod) => Node | undefined;
  limitRanges: readonly LimitRange[];
  /** Those that scale this workload. */
  autoscalers: readonly HorizontalPodAutoscaler[];
  /** The same id for the same count, on every replica of the agent. */
  eventId: (count: number) => string;
}

/** Everything that a decision about one workload rests on. */
export interface Situation extends Target {
  quotas: readonly ResourceQuota[];
  /** What the changes under way elsewhere in the namespace have reserved. */
  quotaClaims?: readonly QuotaClaim[];
  /** The most that a pod can have on the nodes that it may run on now. */
  nodeRoom?: Resources;
  allNodes: () => readonly Node[];
  /** Such as 34 for Kubernetes 1.34. */
  kubernetesMinor?: number;
  disruptionBudgets: readonly PodDisruptionBudget[];
  verticalAutoscalers: readonly VerticalPodAutoscaler[];
  policy: { rules: Rules; settings: Settings; digest: string; onlyAdvises?: string };
  recommendation?: Advice;
  approval?: ConfigApproval;
  hub: HubStatus;
  agent: AgentRules;
  /** Whether the cluster's budget has room for one more workload to change. */
  mayStart: boolean;
  /** Of the most throttled container whose CPU the agent has lowered. */
  throttling?: Throttling;
  health?: HealthReading;
}

/** Without `since`, it is about the present. */
export interface HealthQuestion {
  query: string;
  since?: number;
}

export interface HealthReading extends HealthQuestion {
  at: number;
  /** Absent if the query failed. */
  values?: ApplicationHealth;
}

/** CFS periods in which a container ran, and those of them in which it hit its CPU limit. */
export interface Throttling {
  container?: string;
  periods: number;
  throttled: number;
}

/** The parts of a recommendation that applying needs. */
export type Advice = Pick<
  WorkloadRecommendation,
  | 'id'
  | 'generatedAt'
  | 'settings'
  | 'containers'
  | 'confidence'
  | 'riskFlags'
  | 'dataCoverage'
  | 'hpa'
  | 'facts'
  | 'nodeGroups'
>;

export interface HubStatus {
  reachable: boolean;
  /** The hub has another database than before, and no admin has confirmed that. */
  epochChanged: boolean;
  flags: ConfigFlags;
}

export interface AgentRules {
  readOnly: boolean;
  frozen: boolean;
  hasWebhook: boolean;
  freezeWindows: TimeWindow[];
  canaryWait: number;
  /** How long a change may go without one more pod becoming ready. */
  readyTimeout: number;
  /** Nodes with all the labels of any entry get no in-place resize. */
  unsupportedNodes: Labels[];
}
