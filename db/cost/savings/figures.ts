import type { Figures } from '../../../modules/cost/domain/savings/day.ts';

/** The columns that the rows of days and of months share, in the order of the type realized_day. */
const COLUMN_OF: Record<keyof Figures, string> = {
  cpuUSD: 'cpu_usd',
  memoryUSD: 'memory_usd',
  cpuCoreHours: 'cpu_core_hours',
  memoryByteHours: 'memory_byte_hours',
  workloadHours: 'workload_hours',
  replicasFromRecommendations: 'from_recommendations',
  withoutReplicas: 'without_replicas',
  defaultPricing: 'default_pricing',
};

/** A list for SQL, with an entry for each figure. */
export function eachFigure(write: (column: string, field: string) => string = (column) => column): string {
  return Object.entries(COLUMN_OF)
    .map(([field, column]) => write(column, field))
    .join(', ');
}

export function figureColumns(figures: Figures): Record<string, number> {
  return Object.fromEntries(
    Object.entries(COLUMN_OF).map(([field, column]) => [column, figures[field as keyof Figures]]),
  );
}

export function seconds(time: string): string {
  return `extract(epoch from ${time})::float8`;
}
