// What realized savings and the counters take from events and runs, in the transaction that stores those.
import { countActions } from '../../../../db/cost/savings/actions.ts';
import { insertChanges } from '../../../../db/cost/savings/changes.ts';
import { insertRunRates, latestRunRates } from '../../../../db/cost/savings/rates.ts';
import type { Transaction } from '../../../../db/database.ts';
import { makeJobDue } from '../../../../db/jobs.ts';
import type { Event } from '../../../../generated/models.ts';
import { workloadId } from '../../../../platform/domain/workload.ts';
import type { SizedCluster } from '../../../rightsizing/shared/size-cluster.ts';
import { changeOf } from '../../domain/savings/balance.ts';
import { sameRates } from '../../domain/savings/rates.ts';

export const REALIZED_SAVINGS_JOB = 'realized-savings';

export async function noteRealizedEvents(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {
  await countActions(tx, cluster, events);
  const changes = events.flatMap((event) => {
    const change = changeOf(event);
    return change ? [{ ...change, workloadId: workloadId(cluster, event.workload) }] : [];
  });
  if (changes.length > 0 && (await insertChanges(tx, cluster, changes))) await makeJobDue(tx, REALIZED_SAVINGS_JOB);
}

export async function noteRunRates(
  tx: Transaction,
  cluster: string,
  workloads: SizedCluster['workloads'],
): Promise<void> {
  // A run prices all its workloads alike.
  const rates = workloads.find(({ advice }) => advice)?.advice?.recommendation.pricing;
  const latest = await latestRunRates(tx, cluster);
  if (rates && !(latest && sameRates(latest, rates))) await insertRunRates(tx, cluster, rates);
}
