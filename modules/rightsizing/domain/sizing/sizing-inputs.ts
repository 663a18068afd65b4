import type {
  Autoscaler,
  JVMContainer,
  MemoryTarget,
  ResourceName,
  WorkloadRef,
  WorkloadStatus,
} from '../../../../generated/models.ts';
import { compareText, unlessEmpty } from '../../../../platform/domain/collections.ts';
import { findSlot, type Slot } from '../../../../platform/domain/kubernetes/sizes.ts';
import type { Workload } from '../../../../platform/domain/workload.ts';
import { detectJvm } from '../planning/runtime-detection.ts';
import type { Settings } from './profiles.ts';

/** What a workload's agent sees and the metrics may lack. */
export interface ReportedFacts {
  jvms: JVMContainer[];
  memoryTargets?: MemoryTarget[];
  autoscaler?: Autoscaler;
  liftedLimits?: Slot[];
}

/** What shapes a recommendation and is not in the metrics. Equal inputs are written alike, so they can be compared. */
export interface SizingInputs {
  settings: Settings;
  /** Absent while no agent reports the workload. */
  facts?: ReportedFacts;
}

export type InputsOf = (workload: WorkloadRef) => SizingInputs;

export function reportedFacts({ jvm = [], memoryTargets, autoscaler, liftedLimits }: WorkloadStatus): ReportedFacts {
  return {
    jvms: jvm.toSorted((a, b) => compareText(a.name, b.name)),
    memoryTargets: unlessEmpty(memoryTargets),
    autoscaler,
    liftedLimits: unlessEmpty(liftedLimits),
  };
}

export function withReported(workload: Workload, reported: ReportedFacts | undefined): Workload {
  if (!reported) return workload;
  const { jvms, memoryTargets, autoscaler = workload.autoscaler, liftedLimits = [] } = reported;
  const containers = workload.containers.map((container) => {
    const limitOf = (resource: ResourceName): number | undefined =>
      findSlot(liftedLimits, { container: container.name, resource }) ? undefined : container.limits[resource];
    return liftedLimits.length > 0
      ? { ...container, limits: { cpu: limitOf('cpu'), memory: limitOf('memory') } }
      : container;
  });
  return { ...workload, containers, jvms, memoryTargets, autoscaler };
}

/** The report that would change nothing. There is none for a JVM, whose flags are unknown until an agent reads them. */
export function assumedFacts({ jvms, containers }: Workload): ReportedFacts | undefined {
  if (jvms) return { jvms };
  return containers.some((container) => detectJvm(container)) ? undefined : { jvms: [] };
}
