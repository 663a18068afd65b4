// Lets a price exporter read every cluster's store without holding any store's credentials.
import type { Db } from '../../../../db/database.ts';
import { listClusters } from '../../../../db/fleet/clusters.ts';
import { getDatasource } from '../../../../db/fleet/datasources.ts';
import type { ClusterMetricsBinding } from '../../../../generated/models.ts';
import type { RelayedQuery, RelayedReply } from '../../../../platform/adapters/prometheus/client.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { isDefaultBinding } from '../../domain/binding.ts';
import type { FleetHub } from '../context.ts';
import { orUnavailable } from './sources.ts';

export async function listBindings(db: Db, scope: Scope): Promise<ClusterMetricsBinding[]> {
  return (await listClusters(db, scope)).map(({ name, metrics }) => ({
    cluster: name,
    binding: metrics,
    bound: !isDefaultBinding(name, metrics),
  }));
}

export async function relayQuery(
  hub: FleetHub,
  id: string,
  query: RelayedQuery,
  signal: AbortSignal,
): Promise<RelayedReply> {
  await getDatasource(hub.db, id);
  return orUnavailable(async () => (await hub.datasources.requireClient(id)).relay(query, signal));
}
