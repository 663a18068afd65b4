// What differs between kinds of workload. No other code compares a kind with a literal.
import type { WorkloadKind } from '../../../generated/models.ts';
import {
  ARGO_ROLLOUT,
  CRON_JOB,
  DAEMON_SET,
  DEPLOYMENT,
  POD_BY_POD,
  STATEFUL_SET,
  type RolloutRules,
} from './rollouts.ts';

/** The kinds that stand between a workload and its pods, and how Kubernetes names one after its owner. */
export const INTERMEDIATES = {
  ReplicaSet: { apiVersion: 'apps/v1', plural: 'replicasets', usualOwner: 'Deployment', suffix: /-[a-z0-9]+$/ },
  ReplicationController: {
    apiVersion: 'v1',
    plural: 'replicationcontrollers',
    usualOwner: 'DeploymentConfig',
    suffix: /-\d+$/,
  },
  Job: { apiVersion: 'batch/v1', plural: 'jobs', usualOwner: 'CronJob', suffix: /-\d+$/ },
} as const;
export type Intermediate = keyof typeof INTERMEDIATES;

/** What can be said of any owner of pods. */
export interface Traits {
  /** Its pods finish, so it promises no running pod, and a new template reaches only the runs to come. */
  runsToCompletion: boolean;
  /** Its pods belong to their nodes, and cannot move to one with more room. */
  onEveryNode: boolean;
  /** A later pod may have the name of an earlier one. */
  reusesPodNames: boolean;
  /** Each run is an object with a new name, so those of one origin count as one workload. */
  hasGeneratedNames: boolean;
  rollout: RolloutRules;
}

/** A kind whose objects Allot reads, and whose pod template it can write. */
export interface Descriptor extends Traits {
  kind: WorkloadKind;
  apiVersion: string;
  plural: string;
  /** As kubectl takes it. */
  shortName: string;
  /** Absent if it owns its pods directly. */
  through?: Intermediate;
  /** A label that its controller gives every pod. */
  podLabel?: string;
  /** It is served only where its CRD is installed, and a patch replaces its list of containers as a whole. */
  isCustom: boolean;
  /** From `spec` to the pod template. */
  templatePath: readonly string[];
  /** Series of kube-state-metrics that last as long as the object, and their label for its name. */
  series?: { label: string; metrics: string[] };
}

const PLAIN = { runsToCompletion: false, onEveryNode: false, reusesPodNames: false, hasGeneratedNames: false };
const BUILT_IN = { ...PLAIN, isCustom: false };

export const DESCRIPTORS: readonly Descriptor[] = [
  {
    ...BUILT_IN,
    kind: 'Deployment',
    apiVersion: 'apps/v1',
    plural: 'deployments',
    shortName: 'deploy',
    through: 'ReplicaSet',
    podLabel: 'pod-template-hash',
    templatePath: ['template'],
    series: { label: 'deployment', metrics: ['kube_deployment_spec_replicas', 'kube_deployment_created'] },
    rollout: DEPLOYMENT,
  },
  {
    ...BUILT_IN,
    kind: 'StatefulSet',
    apiVersion: 'apps/v1',
    plural: 'statefulsets',
    shortName: 'sts',
    templatePath: ['template'],
    series: { label: 'statefulset', metrics: ['kube_statefulset_replicas', 'kube_statefulset_created'] },
    reusesPodNames: true,
    rollout: STATEFUL_SET,
  },
  {
    ...BUILT_IN,
    kind: 'DaemonSet',
    apiVersion: 'apps/v1',
    plural: 'daemonsets',
    shortName: 'ds',
    templatePath: ['template'],
    series: {
      label: 'daemonset',
      metrics: ['kube_daemonset_status_desired_number_scheduled', 'kube_daemonset_created'],
    },
    onEveryNode: true,
    rollout: DAEMON_SET,
  },
  {
    ...BUILT_IN,
    kind: 'CronJob',
    apiVersion: 'batch/v1',
    plural: 'cronjobs',
    shortName: 'cj',
    through: 'Job',
    templatePath: ['jobTemplate', 'spec', 'template'],
    series: { label: 'cronjob', metrics: ['kube_cronjob_info', 'kube_cronjob_created'] },
    runsToCompletion: true,
    rollout: CRON_JOB,
  },
  {
    ...PLAIN,
    kind: 'Rollout',
    apiVersion: 'argoproj.io/v1alpha1',
    plural: 'rollouts',
    shortName: 'ro',
    isCustom: true,
    through: 'ReplicaSet',
    podLabel: 'rollouts-pod-template-hash',
    templatePath: ['template'],
    rollout: ARGO_ROLLOUT,
  },
];

/** What is meant where no kind is given. */
export const USUAL_KIND: WorkloadKind = 'Deployment';

/** The kind of a pod that is its own workload. */
export const BARE_POD: WorkloadKind = 'Pod';
/** The owner of a static pod. It says nothing of what the pod is. */
export const NODE = 'Node';

const BY_KIND = new Map<string | undefined, Descriptor>(DESCRIPTORS.map((descriptor) => [descriptor.kind, descriptor]));
const ANY_OWNER: Traits = { ...PLAIN, reusesPodNames: true, rollout: POD_BY_POD };
const ONE_RUN: Traits = { ...PLAIN, runsToCompletion: true, hasGeneratedNames: true, rollout: CRON_JOB };

/** Owners of which more is known than of any other, though their objects are not read. */
const OTHERS = new Map<string | undefined, Traits>([
  [BARE_POD, { ...ANY_OWNER, hasGeneratedNames: true }],
  ['Job', ONE_RUN],
  // Of Argo Workflows, Tekton, GitHub's runner controller and KEDA.
  ['Workflow', ONE_RUN],
  ['TaskRun', ONE_RUN],
  ['EphemeralRunner', ONE_RUN],
  ['ScaledJob', { ...ONE_RUN, hasGeneratedNames: false }],
]);

/** Those that can be spelled in any letter case. */
export const FAMILIAR_KINDS = [...BY_KIND.keys(), ...OTHERS.keys()].filter((kind) => kind !== undefined);

/** Undefined for text that can be no kind. The contract has the same rule. */
export function parseKind(text: string): WorkloadKind | undefined {
  const kind = FAMILIAR_KINDS.find((known) => known.toLowerCase() === text.toLowerCase()) ?? text;
  return /^[A-Z][A-Za-z0-9-]{0,62}$/.test(kind) ? kind : undefined;
}

export function descriptorOf(kind: string | undefined): Descriptor | undefined {
  return BY_KIND.get(kind);
}

export function traitsOf(kind: string | undefined): Traits {
  return descriptorOf(kind) ?? OTHERS.get(kind) ?? ANY_OWNER;
}

export function isIntermediate(kind: string | undefined): kind is Intermediate {
  return kind !== undefined && Object.hasOwn(INTERMEDIATES, kind);
}

/** Empty for Kubernetes' core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}
