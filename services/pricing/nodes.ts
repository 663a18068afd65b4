import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { Db } from '../../db/database.ts';
import type { NodePrice } from '../../domain/pricing/nodes.ts';
import type { Hub } from '../hub.ts';

export type { NodePrice };

export async function nodePrices(hub: Hub, cluster: ClusterRow): Promise<NodePrice[]> {
  return [];
}

export async function discountOf(db: Db, clusterName: string): Promise<number> {
  return 0;
}

export async function nodeCostHistory(
  hub: Hub,
  cluster: ClusterRow,
  range: { from: number; to: number },
): Promise<{ time: number; hourlyUSD: number }[]> {
  return [];
}
