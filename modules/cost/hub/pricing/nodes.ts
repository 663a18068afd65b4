import { listClusterPrices } from '../../../../db/cost/cluster-prices.ts';
import { listNodeCosts, type HourlyCost } from '../../../../db/cost/node-costs.ts';
import type { Db } from '../../../../db/database.ts';
import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { alignDown, alignUp, DAY, HOUR } from '../../../../platform/domain/time.ts';
import type { NodePrice } from '../../../rightsizing/domain/pricing/nodes.ts';
import { readHourlyCosts } from '../../adapters/pricing/node-series.ts';
import { runningPrices } from '../../domain/pricing/nodes.ts';
import { adjustmentFor } from '../../domain/pricing/settings.ts';
import type { CostHub } from '../context.ts';
import { placesOf } from './places.ts';
import { COST_HISTORY, refreshNow } from './refresh.ts';
import { readPricingSettings } from './settings.ts';

const PATIENCE_MS = 10_000;

/** The nodes that ran at the last refresh of the past day, before any discount. None when they cannot be read. */
export async function nodePrices(hub: CostHub, cluster: ClusterRow): Promise<NodePrice[]> {
  const [stored] = await listClusterPrices(hub.db, EVERYTHING, { cluster: cluster.name, maxAge: DAY });
  return runningPrices(stored?.nodes ?? (await refreshNow(hub, cluster).catch(noneIfUnreadable)));
}

/** Percent. */
export async function discountOf(db: Db, clusterName: string): Promise<number> {
  return adjustmentFor(await readPricingSettings(db), clusterName).discountPercent;
}

/** By the start of each hour, before any discount. The time before the hub's own record comes from price series. */
export async function nodeCostHistory(
  hub: CostHub,
  cluster: ClusterRow,
  range: { from: number; to: number },
): Promise<HourlyCost[]> {
  const from = alignDown(range.from, HOUR);
  const own = await listNodeCosts(hub.db, EVERYTHING, cluster.name, { from, to: range.to });
  const to = own[0]?.time ?? alignUp(range.to, HOUR);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const earlier = await costsInStore(hub, cluster, { from, to }, signal).catch((error: unknown) =>
    signal.aborted ? [] : noneIfUnreadable(error),
  );
  return [...earlier, ...own];
}

async function costsInStore(
  hub: CostHub,
  cluster: ClusterRow,
  range: { from: number; to: number },
  signal: AbortSignal,
): Promise<HourlyCost[]> {
  for (const place of (await placesOf(hub, cluster, signal))?.prices ?? []) {
    const from = Math.max(range.from, alignDown(place.now - COST_HISTORY, HOUR));
    const to = Math.min(range.to, alignUp(place.now, HOUR));
    const costs = from < to ? [...(await readHourlyCosts(place, from, to))] : [];
    if (costs.length > 0) return costs.sort(([a], [b]) => a - b).map(([time, hourlyUSD]) => ({ time, hourlyUSD }));
  }
  return [];
}

function noneIfUnreadable(error: unknown): never[] {
  if (error instanceof SourceError) return [];
  throw error;
}
