// The sums and counts of live workloads by cluster and team. The database keeps them itself: see migration 018.
import type { Scope } from '../../platform/domain/caller.ts';
import { sumOf } from '../../platform/domain/collections.ts';
import { savingsOf } from '../../modules/rightsizing/domain/sizing/savings.ts';
import { splitOfSum } from '../../modules/rightsizing/domain/sizing/split.ts';
import type { ResourceName, Savings, SavingsSplit } from '../../generated/models.ts';
import type { Db } from '../database.ts';
import { scoped, type Query } from '../sql.ts';

/** `savings` are signed, and `increases` are what those have netted away. */
export const SAVINGS_COLUMNS = ['savings_cpu', 'savings_memory', 'increases_cpu', 'increases_memory'] as const;

export type SavingsSums = Record<(typeof SAVINGS_COLUMNS)[number], number>;

export interface SavingsTotals {
  monthlySavingsUSD: Savings;
  monthlySplitUSD: SavingsSplit;
}

export function savingsIn(rows: readonly SavingsSums[]): SavingsTotals {
  const sum = (side: 'savings' | 'increases'): Record<ResourceName, number> => ({
    cpu: sumOf(rows, (row) => row[`${side}_cpu`]),
    memory: sumOf(rows, (row) => row[`${side}_memory`]),
  });
  const net = sum('savings');
  return { monthlySavingsUSD: savingsOf(net.cpu, net.memory), monthlySplitUSD: splitOfSum(net, sum('increases')) };
}

/** By the name of each cluster or team that has workloads, in order. */
export async function totalsBy(
  db: Db,
  scope: Scope,
  key: 'cluster' | 'team',
): Promise<Map<string, SavingsTotals & { workloads: number }>> {
  const sums = [...SAVINGS_COLUMNS, 'workloads'].map((column) => db.raw('sum(??)::float8 as ??', [column, column]));
  const rows = await workloadTotals(db, scope)
    .groupBy(key)
    .orderBy(key)
    .select<(SavingsSums & { name: string; workloads: number })[]>(`${key} as name`, ...sums);
  return new Map(rows.map((row) => [row.name, { workloads: row.workloads, ...savingsIn([row]) }]));
}

export function workloadTotals(db: Db, scope: Scope): Query {
  return occupied(db, 'workload_totals', scope);
}

/** How many workloads have each `value` of an `attribute`. */
export function workloadCounts(db: Db, scope: Scope): Query {
  return occupied(db, 'workload_counts', scope);
}

function occupied(db: Db, table: string, scope: Scope): Query {
  return scoped(db, table, scope, { cluster: 'cluster', team: 'team' }).where('workloads', '>', 0);
}
