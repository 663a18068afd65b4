import { readDigest } from '../../db/notifications/digest.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { sendDigestNow, updateDigest } from '../../modules/notifications/hub/digest.ts';
import type { Reply, Request } from '../contract.ts';

export async function getNotificationDigest(
  _: Request<'getNotificationDigest'>,
  { db }: Hub,
): Promise<Reply<'getNotificationDigest'>> {
  const digest = await readDigest(db);
  return { status: 200, body: digest, version: digest.version };
}

export async function updateNotificationDigest(
  { caller, headers, body }: Request<'updateNotificationDigest'>,
  { db }: Hub,
): Promise<Reply<'updateNotificationDigest'>> {
  const digest = await updateDigest(db, caller, headers['if-match'], body);
  return { status: 200, body: digest, version: digest.version };
}

export async function sendNotificationDigest(
  { caller }: Request<'sendNotificationDigest'>,
  hub: Hub,
): Promise<Reply<'sendNotificationDigest'>> {
  return { status: 202, body: { queued: await sendDigestNow(hub, caller) } };
}
