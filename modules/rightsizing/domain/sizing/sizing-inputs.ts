import type {
  Autoscaler,
  ContainerResources,
  JVMContainer,
  MemoryTarget,
  ResourceName,
  WorkloadRef,
  WorkloadStatus,
} from '../../../../generated/models.ts';
import { compareText, unlessEmpty } from '../../../../platform/domain/collections.ts';
import { findSlot, sizeIn, type Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import type { Container, Workload } from '../../../../platform/domain/workload.ts';
import { detectJvm } from '../planning/runtime-detection.ts';
import type { Settings } from './profiles.ts';

/** What a workload's agent sees and the metrics may lack. */
export interface ReportedFacts {
  jvms: JVMContainer[];
  memoryTargets?: MemoryTarget[];
  autoscaler?: Autoscaler;
  liftedLimits?: Slot[];
  unboosted?: ContainerResources[];
}

/** What shapes a recommendation and is not in the metrics. Equal inputs are written alike, so they can be compared. */
export interface SizingInputs {
  settings: Settings;
  /** Absent while no agent reports the workload. */
  facts?: ReportedFacts;
}

export type InputsOf = (workload: WorkloadRef) => SizingInputs;

export function reportedFacts({
  jvm = [],
  memoryTargets,
  autoscaler,
  liftedLimits,
  unboosted,
}: WorkloadStatus): ReportedFacts {
  return {
    jvms: jvm.toSorted((a, b) => compareText(a.name, b.name)),
    memoryTargets: unlessEmpty(memoryTargets),
    autoscaler,
    liftedLimits: unlessEmpty(liftedLimits),
    unboosted: unlessEmpty(unboosted),
  };
}

export function withReported(workload: Workload, reported: ReportedFacts | undefined): Workload {
  if (!reported) return workload;
  const { jvms, memoryTargets, autoscaler = workload.autoscaler, liftedLimits = [], unboosted = [] } = reported;
  const containers = workload.containers.map((measured) => {
    const container = withRegularCpu(measured, unboosted);
    const limitOf = (resource: ResourceName): number | undefined =>
      findSlot(liftedLimits, { container: container.name, resource }) ? undefined : container.limits[resource];
    return liftedLimits.length > 0
      ? { ...container, limits: { cpu: limitOf('cpu'), memory: limitOf('memory') } }
      : container;
  });
  return { ...workload, containers, jvms, memoryTargets, autoscaler };
}

/** The metrics show the largest values of any pod, and so those of one that is starting. */
function withRegularCpu(container: Container, unboosted: readonly ContainerResources[]): Container {
  const regular = unboosted.find(({ name }) => name === container.name);
  if (!regular) return container;
  const { request, limit } = sizeIn(regular, 'cpu');
  const { requests, limits } = container;
  return { ...container, isBoosted: true, requests: { ...requests, cpu: request }, limits: { ...limits, cpu: limit } };
}

/** The report that would change nothing. There is none for a JVM, whose flags are unknown until an agent reads them. */
export function assumedFacts({ jvms, containers }: Workload): ReportedFacts | undefined {
  if (jvms) return { jvms };
  return containers.some((container) => detectJvm(container)) ? undefined : { jvms: [] };
}
