import type { Transaction } from '../../../../db/database.ts';
import { recordRunTotals } from '../../../../db/rightsizing/run-totals.ts';
import type { RightsizingHub } from '../context.ts';

/** After a cluster's workloads or their teams have changed: for the savings trend and for the ledger. */
export async function recordTotals(hub: RightsizingHub, tx: Transaction, cluster: string): Promise<void> {
  await recordRunTotals(tx, cluster);
  await hub.extensions.run('onTotalsChanged', tx, cluster);
}
