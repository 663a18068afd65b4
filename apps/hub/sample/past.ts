// The tables that the ledger adds up take the time from the database's clock. Only the sample writes into their past.
import { inBatches } from '../../../platform/domain/collections.ts';
import type { LabLease } from '../../../modules/leases/domain/lab.ts';
import { toDate } from '../../../platform/domain/time.ts';
import type { Transaction } from '../../../db/database.ts';
import { TABLES } from '../../../db/leases/tables.ts';

const ROWS_PER_INSERT = 200;

export interface WorkloadPeriodRow {
  cluster: string;
  team: string;
  started_at: Date;
  ended_at: Date;
  cpu_requested: number;
  memory_requested: number;
}

/** They arrive in the order given. */
export async function insertEndedLeases(tx: Transaction, namespace: string, leases: LabLease[]): Promise<void> {
  const rows = leases.map((lease) => ({
    ...TABLES.leases.toRow(lease),
    namespace,
    revision: 0,
    arrival: tx.raw(`nextval('lease_arrivals')`),
  }));
  for (const batch of inBatches(rows, ROWS_PER_INSERT)) await tx(TABLES.leases.name).insert(batch);
}

export async function backdateTenantPeriod(tx: Transaction, uid: string, since: number): Promise<void> {
  await tx('tenant_periods')
    .where({ uid })
    .update({ started_at: toDate(since) });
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

/** Whether any lease is active, or has ended after `time`. */
export async function hasLeasesSince(tx: Transaction, namespace: string, time: number): Promise<boolean> {
  const recent = tx(TABLES.leases.name)
    .where({ namespace })
    .whereRaw('coalesce(ended_at > ?, true)', [toDate(time)]);
  return (await recent.first<object | undefined>('uid')) !== undefined;
}
