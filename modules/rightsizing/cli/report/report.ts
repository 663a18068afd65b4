import type {
  ContainerRecommendation,
  RiskFlag,
  SizingStrategy,
  WorkloadRecommendation,
} from '../../../../generated/models.ts';
import type { Settings } from '../../domain/sizing/profiles.ts';
import type { Advice } from '../../domain/sizing/recommend.ts';
import type { Usage } from '../../domain/sizing/usage-source.ts';

export interface Report {
  cluster: string;
  until: number;
  settings: Settings;
  strategy: SizingStrategy;
  /** Largest savings first. Totals count all of these, whatever is shown. */
  all: Advice[];
  /** What --limit and --min-saving leave. */
  shown: WorkloadRecommendation[];
  /** The first of those, with their usage, for a format that draws it. */
  charted?: { workloads: WorkloadRecommendation[]; usage: Usage };
  warnings: string[];
}

/** The container's own flags, and those that are about the workload as a whole. */
export function flagsOf(workload: WorkloadRecommendation, container: ContainerRecommendation): RiskFlag[] {
  const has = (one: ContainerRecommendation, flag: RiskFlag): boolean => one.riskFlags?.includes(flag) ?? false;
  return workload.riskFlags.filter(
    (flag) => has(container, flag) || !workload.containers.some((other) => has(other, flag)),
  );
}
