import { listConfigChanges } from '../../db/identity/config-changes.ts';
import type { IdentityHub } from '../../modules/identity/hub/context.ts';
import { parseBounds } from '../../platform/domain/time-range.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function queryConfigAudit(
  { caller, query, page }: Request<'queryConfigAudit'>,
  { db }: IdentityHub,
): Promise<Reply<'queryConfigAudit'>> {
  const { from, to } = parseBounds(query);
  const changes = await listConfigChanges(db, caller, { ...query, from, to }, page);
  return { status: 200, body: { items: changes.items, continue: changes.continue } };
}
