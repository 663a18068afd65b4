import { databaseTime } from '../../../../db/database.ts';
import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import { matchersOf, type Matcher } from '../../../../platform/domain/matchers.ts';
import { LOCAL_DATASOURCE } from '../../../fleet/domain/binding.ts';
import type { Place } from '../../adapters/pricing/node-series.ts';
import type { CostHub } from '../context.ts';

export interface Places {
  nodes: Place;
  /** Best first: beside the cluster's other series, then in the local store under the cluster's name. */
  prices: Place[];
}

/** Undefined for a cluster without a store, such as those of the sample. */
export async function placesOf(hub: CostHub, cluster: ClusterRow, signal?: AbortSignal): Promise<Places | undefined> {
  const client = await hub.fleet.datasources.clientOf(cluster.metrics.datasourceId);
  if (!client) return undefined;
  const nodes = { client, matchers: matchersOf(cluster.metrics), now: Math.floor(await databaseTime(hub.db)), signal };

  // A scrape that sets `cluster` moves the exporter's own label, which says whose node it is, to `exported_cluster`.
  const is = (label: string, value: string): Matcher => ({ label, operator: '=', value });
  const notOfAnother: Matcher = { label: 'exported_cluster', operator: '=~', value: `|${cluster.name}` };
  const prices: Place[] = [{ ...nodes, matchers: [...nodes.matchers, notOfAnother] }];
  const local = await hub.fleet.datasources.clientOf(LOCAL_DATASOURCE);
  if (local) {
    const byName = [[is('cluster', cluster.name), notOfAnother], [is('exported_cluster', cluster.name)]];
    prices.push(...byName.map((matchers) => ({ ...nodes, client: local, matchers })));
  }
  return { nodes, prices };
}
