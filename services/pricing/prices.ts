import type { ClusterRow } from '../../db/clusters/clusters.ts';
import type { UsageSource } from '../../domain/rightsizing/usage-source.ts';
import type { Hub } from '../hub.ts';

export async function withPrices(hub: Hub, cluster: ClusterRow, source: UsageSource): Promise<UsageSource> {
  return source;
}
