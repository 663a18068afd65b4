// What a look at one cluster's series found. The checks judge it.
import type { DatasourceType, MetricsBinding } from '../../../../generated/models.ts';
import { HOUR, MINUTE } from '../../../../platform/domain/time.ts';

/** How far back series are looked for. */
export const SURVEY_SPAN = HOUR;
export const FRESH_WITHIN = 5 * MINUTE;

/** A metric, and how many series of it there are. */
export interface Count {
  metric: string;
  series: number;
}

/** Pods are `namespace/name`. */
export interface Survey {
  cpu: Count;
  memory: Count;
  /** cAdvisor's memory series, with or without a `container` label. */
  anyCadvisor: Count;
  podOwners: Count;
  /** Of ReplicaSets and of Jobs, as far as pods belong to those. */
  neededOwners: Count[];
  requests: Count;
  cpuLimits: Count;
  throttling: Count[];
  restarts: Count;
  /** Either is enough to see an OOM kill. */
  oomSources: Count[];
  hasRestarted: boolean;
  autoscalers: Count[];
  allocatable: Count;
  gpuMetrics: Count[];
  /** The metrics that have series, but no sample within `FRESH_WITHIN`. */
  stale: string[];
  pods: string[];
  podsWithOwner: ReadonlySet<string>;
  hasGpus: boolean;
  podsWithGpus: string[];
  podsWithGpuMetrics: ReadonlySet<string>;
  /** By node name. Empty for a node that has no series of labels. */
  nodeLabels: ReadonlyMap<string, Partial<Record<string, string>>>;
  /** Absent until a container has two samples. */
  scrapeInterval?: number;
  /** As far as `window` reaches. */
  oldestSample?: number;
}

export interface SurveyContext {
  binding: MetricsBinding;
  storeType: DatasourceType;
  /** The longest that the cluster's workloads are sized over. */
  window: number;
  now: number;
}

export function missingAmong(...counts: Count[]): string[] {
  return counts.filter(({ series }) => series === 0).map(({ metric }) => metric);
}

export function foundAnything({ anyCadvisor, cpu, podOwners, requests }: Survey): boolean {
  return [anyCadvisor, cpu, podOwners, requests].some(({ series }) => series > 0);
}
