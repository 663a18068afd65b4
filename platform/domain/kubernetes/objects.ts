// Kubernetes objects as JSON, with only the fields that Allot reads.
import type { WorkloadRef } from '../../../generated/models.ts';

export type Labels = Record<string, string>;

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Labels;
  annotations?: Labels;
  ownerReferences?: OwnerReference[];
  finalizers?: string[];
  managedFields?: ManagedFields[];
}

export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
}

export interface ObjectName {
  namespace?: string;
  name: string;
}

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

export interface FieldSet {
  [field: string]: FieldSet | undefined;
}

export interface ManagedFields {
  manager?: string;
  /** `Apply` for a server-side apply, else `Update`. */
  operation?: string;
  time?: string;
  fieldsV1?: FieldSet;
}

export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}

export interface LabelSelector {
  matchLabels?: Labels;
  matchExpressions?: { key: string; operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist'; values?: string[] }[];
}

/** Quantities by the name of the resource. */
export type ResourceList = Partial<Record<string, string>>;

export interface Requirements {
  requests?: ResourceList;
  limits?: ResourceList;
}

export interface ContainerSpec {
  name: string;
  image?: string;
  command?: string[];
  args?: string[];
  env?: { name: string; value?: string; valueFrom?: unknown }[];
  envFrom?: unknown[];
  resources?: Requirements;
  resizePolicy?: { resourceName: string; restartPolicy: string }[];
  /** `Always` makes an init container a sidecar. */
  restartPolicy?: string;
}

export interface NodeRequirement {
  key: string;
  operator: string;
  values?: string[];
}

export interface NodeSelector {
  nodeSelectorTerms: { matchExpressions?: NodeRequirement[]; matchFields?: NodeRequirement[] }[];
}

export interface Taint {
  key: string;
  value?: string;
  effect: string;
}

export interface Toleration extends Partial<Taint> {
  operator?: string;
}

export interface PodSpec {
  containers: ContainerSpec[];
  initContainers?: ContainerSpec[];
  nodeName?: string;
  nodeSelector?: Labels;
  affinity?: { nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector } };
  tolerations?: Toleration[];
  resources?: Requirements;
  overhead?: ResourceList;
  priorityClassName?: string;
  activeDeadlineSeconds?: number;
  volumes?: { name?: string; emptyDir?: { medium?: string }; hostPath?: object }[];
}

export interface ContainerState {
  running?: object;
  waiting?: { reason?: string };
  terminated?: { reason?: string; finishedAt?: string };
}

export interface ContainerStatus {
  name: string;
  restartCount?: number;
  state?: ContainerState;
  lastState?: ContainerState;
  resources?: Requirements;
}

export interface Pod extends KubeObject {
  spec: PodSpec;
  status?: {
    phase?: string;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface PodTemplate {
  metadata?: { labels?: Labels };
  spec: PodSpec;
}

/** A count, or a percentage such as `25%`. */
export type IntOrPercent = number | string;

export interface UpdateStrategy {
  type?: string;
  rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent; partition?: number };
  /** A Rollout has one of these two. */
  canary?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
  blueGreen?: object;
}

/** An owner of pods, with the fields of every kind that has a descriptor. */
export interface WorkloadObject extends KubeObject {
  spec: {
    replicas?: number;
    paused?: boolean;
    minReadySeconds?: number;
    strategy?: UpdateStrategy;
    updateStrategy?: UpdateStrategy;
    template?: PodTemplate;
    workloadRef?: TargetRef;
    jobTemplate?: { spec: { template: PodTemplate } };
  };
  status?: {
    observedGeneration?: number | string;
    replicas?: number;
    updatedReplicas?: number;
    desiredNumberScheduled?: number;
    updatedNumberScheduled?: number;
    conditions?: Condition[];
    /** From here on, a Rollout's. */
    workloadObservedGeneration?: string;
    currentPodHash?: string;
    stableRS?: string;
    phase?: string;
    message?: string;
    abort?: boolean;
    pauseConditions?: object[];
  };
  /** Allot's own: the workload that `workloadRef` names, from which `spec.template` was filled in. */
  lender?: { workload: WorkloadRef; object: WorkloadObject };
  /** Allot's own: who decides on the template, where that is not to be written for this workload. */
  templateKeeper?: string;
}

export interface TargetRef {
  apiVersion?: string;
  kind: string;
  name: string;
}

export interface MetricSource {
  name: string;
  container?: string;
  target: { type: string; averageUtilization?: number };
}

export interface HorizontalPodAutoscaler extends KubeObject {
  spec: {
    scaleTargetRef: TargetRef;
    minReplicas?: number;
    maxReplicas?: number;
    metrics?: { type: string; resource?: MetricSource; containerResource?: MetricSource }[];
  };
}

export interface VerticalPodAutoscaler extends KubeObject {
  spec?: {
    targetRef?: TargetRef;
    updatePolicy?: { updateMode?: string };
    resourcePolicy?: {
      containerPolicies?: { containerName?: string; mode?: string; controlledResources?: string[] }[];
    };
  };
}

export interface PodDisruptionBudget extends KubeObject {
  spec: { selector?: LabelSelector; minAvailable?: IntOrPercent; maxUnavailable?: IntOrPercent };
  status?: { disruptionsAllowed?: number; currentHealthy?: number; desiredHealthy?: number; expectedPods?: number };
}

export interface LimitRangeItem {
  type: string;
  min?: ResourceList;
  max?: ResourceList;
  default?: ResourceList;
  defaultRequest?: ResourceList;
  maxLimitRequestRatio?: ResourceList;
}

export interface LimitRange extends KubeObject {
  spec: { limits: LimitRangeItem[] | null };
}

export interface ResourceQuota extends KubeObject {
  spec?: {
    hard?: ResourceList;
    scopes?: string[];
    scopeSelector?: { matchExpressions?: { scopeName: string; operator: string; values?: string[] }[] };
  };
  status?: { used?: ResourceList };
}

export interface Node extends KubeObject {
  spec?: { unschedulable?: boolean; taints?: Taint[] };
  status?: { allocatable?: ResourceList; nodeInfo?: { kubeletVersion?: string; swap?: { capacity?: number } } };
}

export interface ConfigMap extends KubeObject {
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
}

export interface Secret extends KubeObject {
  type?: string;
  data?: Partial<Record<string, string>>;
}

export interface WebhookClientConfig {
  caBundle?: string;
  url?: string;
  service?: Required<ObjectName>;
}

export interface WebhookConfiguration extends KubeObject {
  webhooks?: { name: string; clientConfig: WebhookClientConfig }[];
}
