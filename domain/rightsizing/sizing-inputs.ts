import type { Autoscaler, JVMContainer, MemoryTarget, ResourceName, WorkloadStatus } from '../../generated/models.ts';
import { compareText, unlessEmpty } from '../collections.ts';
import { findSlot, type Slot } from '../kubernetes/sizes.ts';
import { detectJvm } from '../planning/runtime-detection.ts';
import { DEFAULT_SETTINGS, type Settings } from './profiles.ts';
import type { Workload } from './workload.ts';

/** What shapes a recommendation and is not in the metrics. Equal inputs are written alike, so they can be compared. */
export interface SizingInputs {
  settings: Settings;
  jvms: JVMContainer[];
  memoryTargets?: MemoryTarget[];
  autoscaler?: Autoscaler;
  liftedLimits?: Slot[];
}

/** By `workloadKey`. */
export type ReportedInputs = ReadonlyMap<string, SizingInputs>;

export function reportedInputs({
  settings: reported,
  jvm = [],
  memoryTargets,
  autoscaler,
  liftedLimits,
}: WorkloadStatus): SizingInputs {
  const { cpuLimitRatio, ...settings } = { ...DEFAULT_SETTINGS, ...reported };
  return {
    settings: settings.cpuLimits === 'ratio' ? { ...settings, cpuLimitRatio } : settings,
    jvms: byName(jvm),
    memoryTargets: unlessEmpty(memoryTargets),
    autoscaler,
    liftedLimits: unlessEmpty(liftedLimits),
  };
}

/** The workload with what its agent sees and the metrics may lack. */
export function withReported(workload: Workload, reported: SizingInputs | undefined): Workload {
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

/** What the recommender goes by for a workload that no agent reports. */
export function assumedInputs({ jvms, containers }: Workload): SizingInputs {
  return {
    settings: DEFAULT_SETTINGS,
    jvms: byName(jvms ?? containers.flatMap((container) => detectJvm(container) ?? [])),
  };
}

function byName(jvms: JVMContainer[]): JVMContainer[] {
  return jvms.toSorted((a, b) => compareText(a.name, b.name));
}
