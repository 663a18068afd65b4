// The sums and counts of live workloads by cluster and team. The database keeps them itself: see migration 018.
import type { ResourceName, Savings, SavingsSplit, TeamCounts } from '../../generated/models.ts';
import { savingsOf } from '../../modules/rightsizing/domain/sizing/savings.ts';
import { splitOfSum } from '../../modules/rightsizing/domain/sizing/split.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { sumOf } from '../../platform/domain/collections.ts';
import type { Db } from '../database.ts';
import { workloadTotals } from '../fleet/workloads.ts';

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

/** Gives the counts of any team in the scope, also of `unassigned`. */
export async function countByTeam(db: Db, scope: Scope): Promise<(team: string) => TeamCounts> {
  const byTeam = await totalsBy(db, scope, 'team');
  return (team) => byTeam.get(team) ?? { workloads: 0, ...savingsIn([]) };
}
