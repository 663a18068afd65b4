import { getChannel, listChannels, toChannel } from '../../db/notifications/channels.ts';
import { createChannel, deleteChannel, testChannel, updateChannel } from '../../modules/notifications/hub/channels.ts';
import type { NotificationsHub } from '../../modules/notifications/hub/context.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function listNotificationChannels(
  _: Request<'listNotificationChannels'>,
  { db }: NotificationsHub,
): Promise<Reply<'listNotificationChannels'>> {
  return { status: 200, body: { items: (await listChannels(db)).map(toChannel) } };
}

export async function createNotificationChannel(
  { caller, body }: Request<'createNotificationChannel'>,
  hub: NotificationsHub,
): Promise<Reply<'createNotificationChannel'>> {
  const channel = await createChannel(hub, caller, body);
  return { status: 201, body: channel, version: channel.version };
}

export async function getNotificationChannel(
  { path }: Request<'getNotificationChannel'>,
  { db }: NotificationsHub,
): Promise<Reply<'getNotificationChannel'>> {
  const channel = toChannel(await getChannel(db, path.channelId));
  return { status: 200, body: channel, version: channel.version };
}

export async function updateNotificationChannel(
  { caller, path, headers, body }: Request<'updateNotificationChannel'>,
  hub: NotificationsHub,
): Promise<Reply<'updateNotificationChannel'>> {
  const channel = await updateChannel(hub, caller, { id: path.channelId, ifMatch: headers['if-match'] }, body);
  return { status: 200, body: channel, version: channel.version };
}

export async function deleteNotificationChannel(
  { caller, path, headers, body }: Request<'deleteNotificationChannel'>,
  hub: NotificationsHub,
): Promise<Reply<'deleteNotificationChannel'>> {
  await deleteChannel(hub, caller, { id: path.channelId, ifMatch: headers['if-match'] }, body.reason);
  return { status: 204 };
}

export async function testNotificationChannel(
  { path }: Request<'testNotificationChannel'>,
  hub: NotificationsHub,
): Promise<Reply<'testNotificationChannel'>> {
  return { status: 200, body: await testChannel(hub, path.channelId) };
}
