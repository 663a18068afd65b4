import { databaseTime, inSnapshot } from '../../db/database.ts';
import { listConfigChanges } from '../../db/identity/config-changes.ts';
import { latestApproval } from '../../db/rightsizing/approvals.ts';
import { listEvents } from '../../db/rightsizing/events.ts';
import { countFacets } from '../../db/rightsizing/facets.ts';
import { findOverride } from '../../db/rightsizing/policy/policies.ts';
import { listHistory } from '../../db/rightsizing/recommendations.ts';
import * as workloads from '../../db/rightsizing/workloads.ts';
import type { WorkloadDetail } from '../../generated/models.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { chartUsage } from '../../modules/rightsizing/hub/recommender/usage-chart.ts';
import { parseRange } from '../../platform/domain/time-range.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listWorkloads(
  { caller, query, page }: Request<'listWorkloads'>,
  { db }: RightsizingHub,
): Promise<Reply<'listWorkloads'>> {
  const list = await inSnapshot(db, (snapshot) => workloads.listWorkloads(snapshot, caller.scope, query, page));
  return { status: 200, body: { items: list.items, total: list.total, continue: list.continue } };
}

export async function getWorkloadFacets(
  { caller, query }: Request<'getWorkloadFacets'>,
  { db }: RightsizingHub,
): Promise<Reply<'getWorkloadFacets'>> {
  return { status: 200, body: await inSnapshot(db, (snapshot) => countFacets(snapshot, caller.scope, query)) };
}

export async function getWorkload(
  { caller, path }: Request<'getWorkload'>,
  { db }: RightsizingHub,
): Promise<Reply<'getWorkload'>> {
  const body: WorkloadDetail = {
    ...(await workloads.getWorkload(db, caller.scope, path.id)),
    approval: await latestApproval(db, caller.scope, path.id),
    override: await findOverride(db, caller.scope, path.id),
  };
  return { status: 200, body };
}

export async function getWorkloadUsage(
  { caller, path, query, signal }: Request<'getWorkloadUsage'>,
  hub: RightsizingHub,
): Promise<Reply<'getWorkloadUsage'>> {
  return { status: 200, body: await chartUsage(hub, caller.scope, { ...query, workloadId: path.id }, signal) };
}

export async function getWorkloadHistory(
  { caller, path, query, page }: Request<'getWorkloadHistory'>,
  { db }: RightsizingHub,
): Promise<Reply<'getWorkloadHistory'>> {
  const range = parseRange(query, await databaseTime(db));
  const { id: workloadId } = await workloads.getWorkload(db, caller.scope, path.id);
  const recommendations = await listHistory(db, caller.scope, { workloadId, ...range, limit: query.limit });
  const events = await listEvents(db, caller.scope, { workloadId, ...range, order: 'desc' }, page);
  const changes = await listConfigChanges(db, caller, { workloadId, ...range, order: 'desc' }, page);
  return { status: 200, body: { workloadId, recommendations, events: events.items, configChanges: changes.items } };
}
