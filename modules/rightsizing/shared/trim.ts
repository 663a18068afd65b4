// The caches keep only what decisions read. That is most of the agent's memory, and leaves secrets in variables behind.
import { onlyResourceFields } from '../../../platform/domain/kubernetes/field-owners.ts';
import { GROUP } from '../../../platform/domain/kubernetes/names.ts';
import type {
  ContainerSpec,
  ContainerState,
  ContainerStatus,
  KubeObject,
  Node,
  ObjectMeta,
  Pod,
  PodSpec,
  WorkloadObject,
} from '../../../platform/domain/kubernetes/objects.ts';
import { resourceFieldOf } from '../../../platform/domain/kubernetes/pods.ts';
import { templateOf } from '../../../platform/domain/kubernetes/workloads.ts';
import { namesRuntime } from '../domain/applying/guardrails/runtimes.ts';
import { standsForTemplate } from '../domain/applying/other-owners.ts';
import { isRuntimeVariable } from '../domain/planning/runtime-detection.ts';

const POD_CONDITIONS = ['Ready', 'PodResizePending', 'PodResizeInProgress'];

function trimMetadata(metadata: ObjectMeta, keptAnnotations: readonly string[] = []): ObjectMeta {
  const { name, namespace, uid, resourceVersion, generation, labels, ownerReferences } = metadata;
  const { creationTimestamp, deletionTimestamp } = metadata;
  const kept = Object.entries(metadata.annotations ?? {}).filter(
    ([key]) => key.startsWith(GROUP) || keptAnnotations.includes(key),
  );
  const annotations = kept.length > 0 ? Object.fromEntries(kept) : undefined;
  return {
    name,
    namespace,
    uid,
    resourceVersion,
    generation,
    creationTimestamp,
    deletionTimestamp,
    labels,
    annotations,
    ownerReferences,
  };
}

export function trimToMetadata({ metadata }: KubeObject): KubeObject {
  return { metadata: trimMetadata(metadata) };
}

export function trimToOwner({ metadata }: KubeObject): KubeObject {
  const { name, namespace, uid, resourceVersion, ownerReferences } = metadata;
  return { metadata: { name, namespace, uid, resourceVersion, ownerReferences } };
}

export function trimNode({ metadata, spec, status }: Node, keptAnnotations: readonly string[]): Node {
  return {
    metadata: trimMetadata(metadata, keptAnnotations),
    spec: { unschedulable: spec?.unschedulable, taints: spec?.taints },
    status: {
      allocatable: status?.allocatable,
      nodeInfo: { kubeletVersion: status?.nodeInfo?.kubeletVersion, swap: status?.nodeInfo?.swap },
    },
  };
}

export function trimPod(pod: Pod, keptAnnotations: readonly string[] = []): Pod {
  const { metadata, spec, status } = pod;
  // With their names: an annotation lists the local volumes that need not keep a node from being drained.
  const volumes = spec.volumes?.filter(({ emptyDir, hostPath }) => emptyDir ?? hostPath);
  return {
    metadata: trimMetadata(metadata, keptAnnotations),
    spec: {
      ...(standsForTemplate(pod)
        ? trimTemplateSpec(spec)
        : trimPodSpec(spec, ({ name, resources, restartPolicy }) => ({ name, resources, restartPolicy }))),
      nodeName: spec.nodeName,
      volumes: volumes?.length ? volumes : undefined,
    },
    status: {
      phase: status?.phase,
      conditions: status?.conditions?.filter(({ type }) => POD_CONDITIONS.includes(type)),
      containerStatuses: status?.containerStatuses?.map(trimStatus),
      initContainerStatuses: status?.initContainerStatuses?.map(trimStatus),
    },
  };
}

function trimPodSpec(spec: PodSpec, trimContainer: (container: ContainerSpec) => ContainerSpec): PodSpec {
  const { containers, initContainers, resources, overhead, priorityClassName, activeDeadlineSeconds } = spec;
  return {
    containers: containers.map(trimContainer),
    initContainers: initContainers?.map(trimContainer),
    resources,
    overhead,
    priorityClassName,
    activeDeadlineSeconds,
  };
}

const RUNNING: ContainerState = { running: {} };

function trimStatus({ name, restartCount, state, lastState, resources }: ContainerStatus): ContainerStatus {
  const ended = (of: ContainerState | undefined): ContainerState | undefined =>
    of?.terminated && { terminated: { reason: of.terminated.reason, finishedAt: of.terminated.finishedAt } };
  return { name, restartCount, resources, state: state?.running ? RUNNING : ended(state), lastState: ended(lastState) };
}

export function trimWorkload(object: WorkloadObject): WorkloadObject {
  const { metadata, spec, status } = object;
  const { replicas, paused, minReadySeconds, strategy, updateStrategy, workloadRef } = spec;
  const template = templateOf(object);
  return {
    metadata: { ...trimMetadata(metadata), managedFields: onlyResourceFields(metadata.managedFields) },
    spec: {
      replicas,
      paused,
      minReadySeconds,
      strategy,
      updateStrategy,
      workloadRef,
      template: { metadata: { labels: template.metadata?.labels }, spec: trimTemplateSpec(template.spec) },
    },
    status: status && { ...status, conditions: status.conditions?.filter(({ type }) => type === 'ReplicaFailure') },
  };
}

function trimTemplateSpec(spec: PodSpec): PodSpec {
  const podSpec = trimPodSpec(
    spec,
    ({ name, image, command, args, env, envFrom, resources, resizePolicy, restartPolicy }) => ({
      name,
      image,
      command,
      args,
      env: env?.filter((one) => isRuntimeVariable(one) || namesRuntime(one) || resourceFieldOf(one)),
      envFrom: envFrom?.map(() => ({})),
      resources,
      resizePolicy,
      restartPolicy,
    }),
  );
  const { nodeSelector, affinity, tolerations } = spec;
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const placement = {
    nodeSelector,
    affinity: required && { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } },
    tolerations,
  };
  return { ...podSpec, ...placement };
}
