import { getCluster } from '../../db/fleet/clusters.ts';
import { listLatest } from '../../db/rightsizing/recommendations.ts';
import { adviceRevision, requestRun } from '../../db/rightsizing/schedule.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { discardHistory } from '../../modules/rightsizing/hub/recommender/history.ts';
import { sha256Of } from '../../platform/adapters/digest.ts';
import { isNotModified } from '../../platform/domain/versions.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listRecommendations(
  { caller, path, query, headers, page }: Request<'listRecommendations'>,
  { db }: RightsizingHub,
): Promise<Reply<'listRecommendations'>> {
  const { name: cluster } = await getCluster(db, caller.scope, path.cluster);
  // Read before the items: if a run ends in between, the ETag is the older one and the next poll fetches again.
  const identity = [await adviceRevision(db, caller.scope, cluster), query.namespace, query.limit, query.continue];
  const version = sha256Of(JSON.stringify(identity)).slice(0, 16);
  if (isNotModified(headers['if-none-match'], version)) return { status: 304, version };

  const latest = await listLatest(db, caller.scope, { cluster, namespace: query.namespace }, page);
  return { status: 200, body: { cluster, items: latest.items, continue: latest.continue }, version };
}

export async function recompute(
  { caller, query }: Request<'recompute'>,
  hub: RightsizingHub,
): Promise<Reply<'recompute'>> {
  if (query.cluster !== undefined) await getCluster(hub.db, caller.scope, query.cluster);
  const accepted = await hub.db.transaction(async (tx) => {
    const request = await requestRun(tx, caller.scope, query.cluster);
    if (query.discardHistory) await discardHistory(tx, caller.scope, { cluster: query.cluster });
    return request;
  });
  hub.wakeJobs();
  return { status: 202, body: accepted };
}
