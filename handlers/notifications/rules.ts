import { listRules } from '../../db/notifications/rules.ts';
import type { NotificationsHub } from '../../modules/notifications/hub/context.ts';
import { createRule, deleteRule, updateRule } from '../../modules/notifications/hub/rules.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listNotificationRules(
  _: Request<'listNotificationRules'>,
  { db }: NotificationsHub,
): Promise<Reply<'listNotificationRules'>> {
  return { status: 200, body: { items: await listRules(db) } };
}

export async function createNotificationRule(
  { caller, body }: Request<'createNotificationRule'>,
  hub: NotificationsHub,
): Promise<Reply<'createNotificationRule'>> {
  const rule = await createRule(hub, caller, body);
  return { status: 201, body: rule, version: rule.version };
}

export async function updateNotificationRule(
  { caller, path, headers, body }: Request<'updateNotificationRule'>,
  hub: NotificationsHub,
): Promise<Reply<'updateNotificationRule'>> {
  const rule = await updateRule(hub, caller, { id: path.ruleId, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: rule, version: rule.version };
}

export async function deleteNotificationRule(
  { caller, path, headers, body }: Request<'deleteNotificationRule'>,
  hub: NotificationsHub,
): Promise<Reply<'deleteNotificationRule'>> {
  await deleteRule(hub, caller, { id: path.ruleId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}
