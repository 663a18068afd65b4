import { listClusterPrices, lockPrices, noteRun, type ClusterPrices } from '../../../../db/cost/cluster-prices.ts';
import type { Transaction } from '../../../../db/database.ts';
import { makeJobDue } from '../../../../db/jobs.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { DAY, HOUR } from '../../../../platform/domain/time.ts';
import { gpuPricesOf, type Repricing } from '../../../rightsizing/domain/pricing/rates.ts';
import type { Rates } from '../../../rightsizing/domain/sizing/savings.ts';
import { adjustmentFor, gradeOf } from '../../domain/pricing/settings.ts';
import type { CostHub } from '../context.ts';
import { REFRESH_JOB } from './refresh.ts';
import { readPricingSettings } from './settings.ts';

/** What a run prices with, given the rates that it has found in the store. */
export async function pricesForRun(hub: CostHub, cluster: string, found: Rates | undefined): Promise<Repricing> {
  const { db } = hub;
  const adjustment = adjustmentFor(await readPricingSettings(db), cluster);
  const { prices, rates } = await db.transaction((tx) => takeRates(tx, cluster, found));
  if (!prices) {
    // A cluster that is new, or newly bound, need not wait for the next refresh.
    await makeJobDue(db, REFRESH_JOB);
    hub.wakeJobs();
  }
  return { prices: { rates, gpuHourByNode: gpuPricesOf(prices?.nodes ?? []) }, adjustment };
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
