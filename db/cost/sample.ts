// The tables that the ledger adds up take the time from the database's clock. Only the sample writes into their past.
import { inBatches } from '../../platform/domain/collections.ts';
import type { Transaction } from '../database.ts';

const ROWS_PER_INSERT = 200;

export interface WorkloadPeriodRow {
  cluster: string;
  team: string;
  started_at: Date;
  ended_at: Date;
  cpu_requested: number;
  memory_requested: number;
}

/** Whole rows, one for each team. */
export function firstWorkloadPeriods(tx: Transaction, cluster: string): Promise<WorkloadPeriodRow[]> {
  return tx('workload_periods')
    .where({ cluster, started_at: tx('workload_periods').where({ cluster }).min('started_at') })
    .select<WorkloadPeriodRow[]>();
}

export async function insertWorkloadPeriods(tx: Transaction, rows: WorkloadPeriodRow[]): Promise<void> {
  for (const batch of inBatches(rows, ROWS_PER_INSERT)) await tx('workload_periods').insert(batch);
}
