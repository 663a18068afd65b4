import { listConfigChanges } from '../../db/identity/config-changes.ts';
import { parseBounds } from '../../platform/domain/time-range.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Reply, Request } from '../contract.ts';

export async function queryConfigAudit(
  { caller, query, page }: Request<'queryConfigAudit'>,
  { db }: Hub,
): Promise<Reply<'queryConfigAudit'>> {
  const { from, to } = parseBounds(query);
  const changes = await listConfigChanges(db, caller, { ...query, from, to }, page);
  return { status: 200, body: { items: changes.items, continue: changes.continue } };
}
