import type { Transaction } from '../../../../db/database.ts';
import { recordWorkloadPeriods } from '../../../../db/cost/workload-periods.ts';
import { recordRunTotals } from '../../../../db/rightsizing/run-totals.ts';

/** After a cluster's workloads or their teams have changed: for the savings trend and for the ledger. */
export async function recordTotals(tx: Transaction, cluster: string): Promise<void> {
  await recordRunTotals(tx, cluster);
  await recordWorkloadPeriods(tx, cluster);
}
