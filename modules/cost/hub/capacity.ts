import { readCapacityReport, readRecommendedRequests } from '../../../db/cost/capacity.ts';
import { latestRunRates } from '../../../db/cost/savings/rates.ts';
import { getCluster, type ClusterRow } from '../../../db/fleet/clusters.ts';
import type { ClusterCapacity } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { estimateCapacity, UNREPORTED } from '../domain/capacity/estimate.ts';
import type { Prices } from '../domain/capacity/instance-types.ts';
import type { CostHub } from './context.ts';
import { discountOf, nodePrices } from './pricing/nodes.ts';

/** The operation's description in the reference that the hub itself serves. */
const METHOD_PATH = '/docs#/Savings/getClusterCapacity';

export async function readClusterCapacity(hub: CostHub, scope: Scope, name: string): Promise<ClusterCapacity> {
  const cluster = await getCluster(hub.db, scope, name);
  const stored = await readCapacityReport(hub.db, scope, name);
  if (!stored) return { cluster: name, ...UNREPORTED };

  const estimated = estimateCapacity(stored.report, {
    cluster: name,
    recommended: await readRecommendedRequests(hub.db, scope, name),
    prices: { nodes: await discountedNodePrices(hub, cluster), rates: await latestRunRates(hub.db, name) },
    methodURL: (hub.site.isPublic ? hub.site.url : '') + METHOD_PATH,
  });
  return { cluster: name, reportedAt: stored.reportedAt.toISOString(), ...estimated };
}

/** None while the store is down. The rates then stand in, and `priceSource` says so. */
async function discountedNodePrices(hub: CostHub, cluster: ClusterRow): Promise<Prices['nodes']> {
  const paid = 1 - (await discountOf(hub.db, cluster.name)) / 100;
  return (await nodePrices(hub, cluster)).map((price) => ({ ...price, hourlyUSD: price.hourlyUSD * paid }));
}
