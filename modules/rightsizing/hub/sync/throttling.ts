import { readThrottled } from '../../adapters/throttling/prometheus.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { databaseTime } from '../../../../db/database.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { matchersOf } from '../../../../platform/domain/matchers.ts';
import type { ThrottledContainer } from '../../../../generated/models.ts';
import { orUnavailable } from '../../../fleet/hub/datasources/unavailable.ts';
import type { RightsizingHub } from '../context.ts';

export async function listThrottled(
  { db, fleet: { datasources } }: RightsizingHub,
  scope: Scope,
  { cluster, namespace, seconds }: { cluster: string; namespace?: string; seconds: number },
  signal: AbortSignal,
): Promise<ThrottledContainer[]> {
  const { metrics } = await getCluster(db, scope, cluster);
  const selection = { cluster: matchersOf(metrics), namespaces: namespace === undefined ? undefined : [namespace] };
  const now = Math.floor(await databaseTime(db));
  return orUnavailable(async () => {
    const client = await datasources.clientOf(metrics.datasourceId);
    return client ? readThrottled(client, { selection, seconds, now }, signal) : [];
  });
}
