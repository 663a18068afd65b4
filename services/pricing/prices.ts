import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { Transaction } from '../../db/database.ts';
import { makeJobDue } from '../../db/jobs.ts';
import { listClusterPrices, lockPrices, noteRun, type ClusterPrices } from '../../db/pricing/cluster-prices.ts';
import { EVERYTHING } from '../../domain/access/caller.ts';
import { adjustmentFor, gpuPricesOf, gradeOf, reprice } from '../../domain/pricing/cluster-rates.ts';
import type { Rates } from '../../domain/rightsizing/savings.ts';
import { mapInventory, type UsageSource } from '../../domain/rightsizing/usage-source.ts';
import { DAY, HOUR } from '../../domain/time.ts';
import type { Hub } from '../hub.ts';
import { readPricingSettings } from '../settings/read.ts';
import { REFRESH_JOB } from './refresh.ts';

/** The source of a run, with the hub's prices, fixed rates and discount. */
export async function withPrices(hub: Hub, { name }: ClusterRow, source: UsageSource): Promise<UsageSource> {
  const { db } = hub;
  const adjustment = adjustmentFor(await readPricingSettings(db), name);
  return mapInventory(source, async (inventory) => {
    const { prices, rates } = await db.transaction((tx) => takeRates(tx, name, inventory.rates));
    if (!prices) {
      // A cluster that is new, or newly bound, need not wait for the next refresh.
      await makeJobDue(db, REFRESH_JOB);
      hub.wakeJobs();
    }
    return reprice(inventory, { rates, gpuHourByNode: gpuPricesOf(prices?.nodes ?? []) }, adjustment);
  });
}

/** Those of the nodes of the last hour, else those that the run found in the store, else those of the last day. */
async function takeRates(
  tx: Transaction,
  cluster: string,
  found: Rates | undefined,
): Promise<{ prices?: ClusterPrices; rates?: Rates }> {
  const lastRun = await lockPrices(tx, cluster);
  const [prices] = await listClusterPrices(tx, EVERYTHING, { cluster, maxAge: HOUR });
  const fresh = prices?.rates ?? found;
  const rates = fresh ?? ((lastRun.age ?? Infinity) <= DAY ? (lastRun.rates ?? undefined) : undefined);
  await noteRun(tx, cluster, gradeOf(rates), fresh);
  return { prices, rates };
}
