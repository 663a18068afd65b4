// The formats for programs and spreadsheets.
import type {
  ContainerRecommendation,
  RecommendationList,
  WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { formatCsv, type CsvCell } from '../../../../platform/domain/csv.ts';
import { flagsOf, type Report } from './report.ts';

export function toJson({ cluster, shown, warnings }: Report): string {
  const list: RecommendationList = { cluster, items: shown, warnings: warnings.length > 0 ? warnings : undefined };
  return `${JSON.stringify(list, undefined, 2)}\n`;
}

type Cell = (container: ContainerRecommendation, workload: WorkloadRecommendation) => CsvCell;

const COLUMNS: Record<string, Cell> = {
  namespace: (_, { workload }) => workload.namespace,
  kind: (_, { workload }) => workload.kind,
  name: (_, { workload }) => workload.name,
  container: ({ name }) => name,
  cpu_request: ({ current }) => current.requests?.cpu,
  recommended_cpu_request: ({ recommended }) => recommended.requests?.cpu,
  cpu_limit: ({ current }) => current.limits?.cpu,
  recommended_cpu_limit: ({ recommended }) => recommended.limits?.cpu,
  memory_request: ({ current }) => current.requests?.memory,
  recommended_memory_request: ({ recommended }) => recommended.requests?.memory,
  memory_limit: ({ current }) => current.limits?.memory,
  recommended_memory_limit: ({ recommended }) => recommended.limits?.memory,
  average_replicas: (_, { averageReplicas }) => averageReplicas,
  monthly_savings_usd: ({ monthlySavingsUSD }) => monthlySavingsUSD?.total,
  confidence: (_, { confidence }) => confidence,
  risk_flags: (container, workload) => flagsOf(workload, container).join(' '),
  hpa_target: (_, { hpa }) => hpa?.currentTarget,
  recommended_hpa_target: (_, { hpa }) => hpa?.recommendedTarget,
  hpa_skip_reason: (_, { hpa }) => hpa?.skipReason,
  held_back: ({ heldBack = [] }) => heldBack.map(({ resource, reason }) => `${resource}:${reason}`).join(' '),
};

/** One row for each container. */
export function toCsv({ cluster, shown }: Report): string {
  const rows = shown.flatMap((workload) =>
    workload.containers.map((container) => [
      cluster,
      ...Object.values(COLUMNS).map((cell) => cell(container, workload)),
    ]),
  );
  return formatCsv([['cluster', ...Object.keys(COLUMNS)], ...rows]);
}
