import { databaseTime } from '../../db/database.ts';
import { getCluster } from '../../db/fleet/clusters.ts';
import { listReadinessHistory } from '../../db/fleet/readiness/history.ts';
import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import { getReadiness, recheck } from '../../modules/fleet/hub/readiness/readiness.ts';
import { parseRange } from '../../platform/domain/time-range.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getClusterReadiness(
  { caller, path }: Request<'getClusterReadiness'>,
  { db }: FleetHub,
): Promise<Reply<'getClusterReadiness'>> {
  return { status: 200, body: await getReadiness(db, caller.scope, path.cluster) };
}

export async function recheckClusterReadiness(
  { caller, path }: Request<'recheckClusterReadiness'>,
  hub: FleetHub,
): Promise<Reply<'recheckClusterReadiness'>> {
  return { status: 202, body: await recheck(hub, caller.scope, path.cluster) };
}

export async function getClusterReadinessHistory(
  { caller, path, query, page }: Request<'getClusterReadinessHistory'>,
  { db }: FleetHub,
): Promise<Reply<'getClusterReadinessHistory'>> {
  const { name: cluster } = await getCluster(db, caller.scope, path.cluster);
  const range = parseRange(query, await databaseTime(db));
  return { status: 200, body: await listReadinessHistory(db, caller.scope, { cluster, ...range }, page) };
}
