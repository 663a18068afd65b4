import { readDigest } from '../../db/notifications/digest.ts';
import type { NotificationsHub } from '../../modules/notifications/hub/context.ts';
import { sendDigestNow, updateDigest } from '../../modules/notifications/hub/digest.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getNotificationDigest(
  _: Request<'getNotificationDigest'>,
  { db }: NotificationsHub,
): Promise<Reply<'getNotificationDigest'>> {
  const digest = await readDigest(db);
  return { status: 200, body: digest, version: digest.version };
}

export async function updateNotificationDigest(
  { caller, headers, body }: Request<'updateNotificationDigest'>,
  hub: NotificationsHub,
): Promise<Reply<'updateNotificationDigest'>> {
  const digest = await updateDigest(hub, caller, headers['if-match'], body);
  return { status: 200, body: digest, version: digest.version };
}

export async function sendNotificationDigest(
  { caller }: Request<'sendNotificationDigest'>,
  hub: NotificationsHub,
): Promise<Reply<'sendNotificationDigest'>> {
  return { status: 202, body: { queued: await sendDigestNow(hub, caller) } };
}
