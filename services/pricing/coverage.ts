import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { Hub } from '../hub.ts';

export interface PriceCoverage {
  nodes: number;
  priced: number;
  /** Node names. */
  unpriced: string[];
  curProblem?: string;
}

export async function priceCoverage(hub: Hub, cluster: ClusterRow): Promise<PriceCoverage> {
  return { nodes: 0, priced: 0, unpriced: [] };
}
