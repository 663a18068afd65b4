import { listEvents } from '../../db/rightsizing/events.ts';
import { requireCluster } from '../../platform/domain/caller.ts';
import { parseBounds } from '../../platform/domain/time-range.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function queryAudit(
  { caller, query, page }: Request<'queryAudit'>,
  { db }: Hub,
): Promise<Reply<'queryAudit'>> {
  requireCluster(caller, query.cluster);
  const { from, to } = parseBounds(query);
  const events = await listEvents(db, caller.scope, { ...query, from, to }, page);
  return { status: 200, body: { items: events.items, continue: events.continue } };
}
