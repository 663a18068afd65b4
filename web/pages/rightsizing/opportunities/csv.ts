import type { ContainerRecommendation, WorkloadRow } from '../../../../generated/models.ts';
import { formatCsv, type CsvCell } from '../../../../platform/domain/csv.ts';

/** One line for each container. Savings are the container's, so the column adds up. */
const COLUMNS: Record<string, (row: WorkloadRow, container?: ContainerRecommendation) => CsvCell> = {
  cluster: (row) => row.cluster,
  namespace: (row) => row.namespace,
  kind: (row) => row.kind,
  name: (row) => row.name,
  team: (row) => row.team,
  container: (_, container) => container?.name,
  cpu_request: (_, container) => container?.current.requests?.cpu,
  cpu_recommended: (_, container) => container?.recommended.requests?.cpu,
  memory_request: (_, container) => container?.current.requests?.memory,
  memory_recommended: (_, container) => container?.recommended.requests?.memory,
  monthly_savings_usd: (_, container) => container?.monthlySavingsUSD?.total,
  confidence: (row) => row.confidence,
  risk_flags: (row) => row.riskFlags?.join(' '),
  cpu_mode: (row) => row.modes.cpu,
  memory_mode: (row) => row.modes.memory,
  phase: (row) => row.phase,
  exclusion: (row) => row.exclusion,
  cpu_limit: (_, container) => container?.current.limits?.cpu,
  cpu_limit_recommended: (_, container) => container?.recommended.limits?.cpu,
  memory_limit: (_, container) => container?.current.limits?.memory,
  memory_limit_recommended: (_, container) => container?.recommended.limits?.memory,
  held_back: (_, container) => container?.heldBack?.map(({ resource, reason }) => `${resource}:${reason}`).join(' '),
};

export const CSV_HEADER = formatCsv([Object.keys(COLUMNS)], '\r\n');

export function csvOf(rows: readonly WorkloadRow[]): string {
  const linesOf = (row: WorkloadRow): CsvCell[][] =>
    (row.containers ?? [undefined]).map((container) => Object.values(COLUMNS).map((cell) => cell(row, container)));
  return formatCsv(rows.flatMap(linesOf), '\r\n');
}
