import { listRules } from '../../db/notifications/rules.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { createRule, deleteRule, updateRule } from '../../modules/notifications/hub/rules.ts';
import type { Reply, Request } from '../contract.ts';

export async function listNotificationRules(
  _: Request<'listNotificationRules'>,
  { db }: Hub,
): Promise<Reply<'listNotificationRules'>> {
  return { status: 200, body: { items: await listRules(db) } };
}

export async function createNotificationRule(
  { caller, body }: Request<'createNotificationRule'>,
  { db }: Hub,
): Promise<Reply<'createNotificationRule'>> {
  const rule = await createRule(db, caller, body);
  return { status: 201, body: rule, version: rule.version };
}

export async function updateNotificationRule(
  { caller, path, headers, body }: Request<'updateNotificationRule'>,
  { db }: Hub,
): Promise<Reply<'updateNotificationRule'>> {
  const rule = await updateRule(db, caller, { id: path.ruleId, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: rule, version: rule.version };
}

export async function deleteNotificationRule(
  { caller, path, headers, body }: Request<'deleteNotificationRule'>,
  { db }: Hub,
): Promise<Reply<'deleteNotificationRule'>> {
  await deleteRule(db, caller, { id: path.ruleId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}
