import { listEvents } from '../../db/audit/events.ts';
import { requireCluster } from '../../domain/access/caller.ts';
import { parseBounds } from '../../domain/time-range.ts';
import type { Hub } from '../../services/hub.ts';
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
