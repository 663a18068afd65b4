// What the plan knows of a workload. A recommendation carries what the metrics showed; whoever can read a manifest or
// the live object lays that over it.
import {
  ResourceName,
  type Autoscaler,
  type ContainerRecommendation,
  type HPACoordination,
  type JVMContainer,
  type MemoryTarget,
  type Resources,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import type {
  ContainerSpec,
  HorizontalPodAutoscaler,
  PodSpec,
} from '../../../../platform/domain/kubernetes/objects.ts';
import type { Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import { detectJvm, detectMemoryTargets, type ContainerTemplate } from './runtime-detection.ts';

/** The parts of a recommendation that the plan reads. */
export type Advice = Pick<WorkloadRecommendation, 'containers' | 'riskFlags' | 'hpa' | 'facts'>;

export interface Facts {
  /** With the sizes that its containers run with, injected containers included. */
  pod: PodSpec;
  jvms: readonly JVMContainer[];
  memoryTargets: readonly MemoryTarget[];
  /** If not, a JVM's flags are unknown. */
  templateRead: boolean;
  hpa?: Scaling;
  /** The most that the pod can request, and use, on its nodes. */
  nodeRoom?: Resources;
  /** What the caller cannot or may not change. The rest is planned around it. */
  vetoes?: readonly HeldBack[];
}

/** An autoscaler that depends on requests. */
export interface Scaling extends Omit<HPACoordination, 'recommendedTarget'> {
  resources: ResourceName[];
  /** Why the caller cannot move its target, as the end of a sentence. */
  obstacle?: string;
}

export interface HeldBack extends Slot {
  reason: string;
  message: string;
}

export function factsOf({ containers, riskFlags, hpa, facts = {} }: Advice): Facts {
  const specOf = ({ name, current }: ContainerRecommendation): ContainerSpec => ({ name, resources: current });
  const inits = containers.filter(({ init }) => init);
  const isSidecar = ({ riskFlags: own }: ContainerRecommendation): boolean => own?.includes('sidecar') ?? true;
  return {
    pod: {
      containers: containers.filter(({ init }) => !init).map(specOf),
      // Metrics do not show the order. With the sidecars first, the pod asks for the most.
      initContainers: [
        ...inits.filter(isSidecar).map((container) => ({ ...specOf(container), restartPolicy: 'Always' })),
        ...inits.filter((container) => !isSidecar(container)).map(specOf),
        ...(facts.initContainers ?? []).map(({ name, ...resources }) => ({ name, resources })),
      ],
    },
    jvms: facts.jvm ?? containers.flatMap(unreadHeap),
    memoryTargets: facts.memoryTargets ?? [],
    templateRead: facts.templateRead ?? false,
    hpa: hpa ? scalingIn(hpa) : riskFlags.includes('hpa-coupled') ? UNKNOWN_SCALING : undefined,
    nodeRoom: facts.nodeRoom,
  };
}

/** A stored recommendation may say that a heap is fixed, and not at what. */
function unreadHeap({ name, riskFlags }: ContainerRecommendation): JVMContainer[] {
  return riskFlags?.includes('jvm-fixed-heap') ? [{ name, detectedBy: [], unresolved: ['-Xmx'] }] : [];
}

const UNKNOWN_SCALING: Scaling = {
  name: 'of the workload',
  metric: 'cpu',
  currentTarget: 100,
  resources: [...ResourceName],
  obstacle:
    'that is assumed while its metrics are unknown. Let the store keep kube_horizontalpodautoscaler_info and ' +
    'kube_horizontalpodautoscaler_spec_target_metric',
};

/** The other reasons to skip follow from the sizes, so each plan finds them anew. */
function scalingIn({ skipReason, resources, ...hpa }: HPACoordination): Scaling {
  const hasOthers = skipReason === 'unsupported-metrics';
  return {
    ...hpa,
    resources: resources ?? (hasOthers ? [...ResourceName] : [hpa.metric]),
    skipReason: hasOthers || skipReason === 'max-replicas-reached' ? skipReason : undefined,
    // Metrics know KEDA's autoscalers only by their name.
    obstacle: hpa.name.startsWith('keda-hpa-') ? 'KEDA sets its target' : undefined,
  };
}

/** Adds what these containers' commands and variables say. What they do not show, the recommendation may still know. */
export function withTemplates(facts: Facts, templates: readonly ContainerTemplate[]): Facts {
  const read = templates.flatMap((template) => detectJvm(template) ?? []);
  const jvms = read.map((jvm): JVMContainer => {
    const known = facts.jvms.find(({ name }) => name === jvm.name);
    return (jvm.maxHeap ?? jvm.maxRAMPercentage)
      ? jvm
      : { ...jvm, ...known, unresolved: jvm.unresolved ?? known?.unresolved };
  });
  return {
    ...facts,
    jvms: [...jvms, ...facts.jvms.filter(({ name }) => !read.some((jvm) => jvm.name === name))],
    memoryTargets: [...facts.memoryTargets, ...templates.flatMap(detectMemoryTargets)],
    templateRead: true,
  };
}

/** Undefined when it does not depend on requests. */
export function scalingOf({ name, metrics, minReplicas, maxReplicas }: Autoscaler): Scaling | undefined {
  const watched = ResourceName.flatMap((resource) =>
    metrics
      .filter((metric) => metric.name === resource && metric.type === 'utilization' && metric.target >= 1)
      .map(({ target, container }) => ({ metric: resource, container, currentTarget: Math.round(target) })),
  );
  if (!watched[0]) return undefined;
  const resources = ResourceName.filter((resource) => watched.some(({ metric }) => metric === resource));
  const skipReason = metrics.length > 1 ? 'unsupported-metrics' : undefined;
  return { name, ...watched[0], resources, minReplicas, maxReplicas, skipReason };
}

/** The HPAs of one workload as one autoscaler. */
export function autoscalerOf(objects: readonly HorizontalPodAutoscaler[]): Autoscaler | undefined {
  if (!objects[0]) return undefined;
  const metrics = objects.flatMap(({ spec }) =>
    (spec.metrics?.length ? spec.metrics : DEFAULT_METRICS).map(({ type, resource, containerResource }) => {
      const { name = type, container, target } = resource ?? containerResource ?? {};
      const utilization = target?.type === 'Utilization' ? target.averageUtilization : undefined;
      return { name, type: utilization ? 'utilization' : 'value', target: utilization ?? 0, container };
    }),
  );
  const { metadata, spec } = objects[0];
  return { name: metadata.name, metrics, minReplicas: spec.minReplicas, maxReplicas: spec.maxReplicas };
}

const DEFAULT_METRICS: NonNullable<HorizontalPodAutoscaler['spec']['metrics']> = [
  { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
];

/** Takes the autoscaler as it is declared now. Only its history tells whether its target can move. */
export function withAutoscaler(facts: Facts, autoscaler: Autoscaler | undefined): Facts {
  const declared = autoscaler && scalingOf(autoscaler);
  if (!declared) return { ...facts, hpa: undefined };
  const known = facts.hpa?.name === declared.name && facts.hpa.metric === declared.metric ? facts.hpa : undefined;
  const wasAtMaximum = known?.skipReason === 'max-replicas-reached';
  return {
    ...facts,
    hpa: {
      ...declared,
      skipReason: declared.skipReason ?? (wasAtMaximum ? known.skipReason : undefined),
      obstacle: known ? undefined : 'the recommendation was made without it',
    },
  };
}
