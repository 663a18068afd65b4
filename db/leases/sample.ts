// Leases take their times from the database's clock. Only the sample writes into their past.
import type { LabLease } from '../../modules/leases/domain/lab.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Transaction } from '../database.ts';
import { TABLES } from './tables.ts';

const ROWS_PER_INSERT = 200;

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

/** Whether any lease is active, or has ended after `time`. */
export async function hasLeasesSince(tx: Transaction, namespace: string, time: number): Promise<boolean> {
  const recent = tx(TABLES.leases.name)
    .where({ namespace })
    .whereRaw('coalesce(ended_at > ?, true)', [toDate(time)]);
  return (await recent.first<object | undefined>('uid')) !== undefined;
}
