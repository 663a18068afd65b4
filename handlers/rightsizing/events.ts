import { listEvents } from '../../db/rightsizing/events.ts';
import type { RightsizingHub } from '../../modules/rightsizing/hub/context.ts';
import { requireCluster } from '../../platform/domain/caller.ts';
import { parseBounds } from '../../platform/domain/time-range.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function queryAudit(
  { caller, query, page }: Request<'queryAudit'>,
  { db }: RightsizingHub,
): Promise<Reply<'queryAudit'>> {
  requireCluster(caller, query.cluster);
  const { from, to } = parseBounds(query);
  const events = await listEvents(db, caller.scope, { ...query, from, to }, page);
  return { status: 200, body: { items: events.items, continue: events.continue } };
}
