import { neverAFormula } from '../../../platform/domain/text.ts';
import type { ContainerRecommendation, WorkloadRow } from '../../../generated/models.ts';

type Cell = string | number | undefined;

/** One line for each container. Savings are the container's, so the column adds up. */
const COLUMNS: Record<string, (row: WorkloadRow, container?: ContainerRecommendation) => Cell> = {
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

export const CSV_HEADER = lineOf(Object.keys(COLUMNS));

export function csvOf(rows: readonly WorkloadRow[]): string {
  const linesOf = (row: WorkloadRow): string[] =>
    (row.containers ?? [undefined]).map((container) =>
      lineOf(Object.values(COLUMNS).map((cell) => cell(row, container))),
    );
  return rows.flatMap(linesOf).join('');
}

function lineOf(cells: Cell[]): string {
  return `${cells.map((cell) => (typeof cell === 'string' ? asText(cell) : cell)).join(',')}\r\n`;
}

function asText(text: string): string {
  const inert = neverAFormula(text);
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
