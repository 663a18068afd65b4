import { v7 as uuid } from 'uuid';
import { databaseTime, type Transaction } from '../../../db/database.ts';
import { getChannel, listChannels, type ChannelColumns, type ChannelRow } from '../../../db/notifications/channels.ts';
import { lockNotificationSettings } from '../../../db/notifications/digest.ts';
import { recordDirectSend } from '../../../db/notifications/outbox.ts';
import type {
  NotificationChannel,
  NotificationChannelInput,
  NotificationTestResult,
} from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { listSome } from '../../../platform/domain/text.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import { audited } from '../../identity/hub/audited.ts';
import type { Message } from '../domain/message.ts';
import { checkChannel, invalidNotification } from '../domain/validate.ts';
import { addChannel, changeChannel, removeChannel, usersOf } from './channel-edits.ts';
import type { NotificationsHub } from './context.ts';
import { sealSecret, sealUrl, sendTo } from './receivers.ts';

const MAX_CHANNELS = 100;

export interface Target {
  id: string;
  ifMatch: string | undefined;
}

export function createChannel(
  hub: NotificationsHub,
  caller: Caller,
  input: NotificationChannelInput,
): Promise<NotificationChannel> {
  const { url, reason } = input;
  if (url === undefined) throw invalidNotification('url is required for a new channel.');
  refuseSecretAndClear(input);
  return audited(hub.identity, { caller, reason }, async (tx) => {
    await lockNotificationSettings(tx);
    const channels = await listChannels(tx);
    refuseTakenName(channels, input.name);
    if (channels.length >= MAX_CHANNELS) {
      throw new Problem(409, 'limit_reached', `There can be at most ${MAX_CHANNELS} channels. Remove one first.`);
    }
    return addChannel(tx, hub, { actor: caller.actor, source: 'api' }, { ...input, url });
  });
}

export function updateChannel(
  hub: NotificationsHub,
  caller: Caller,
  target: Target,
  input: NotificationChannelInput,
): Promise<NotificationChannel> {
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const row = await editableChannel(tx, target);
    if (input.type !== row.type) throw invalidNotification(`type must stay ${row.type}. Add another channel instead.`);
    const columns = changedColumns(hub, row, input);
    if (input.name !== row.name) refuseTakenName(await listChannels(tx), input.name);
    return changeChannel(tx, hub, row, { actor: caller.actor, ifMatch: target.ifMatch, columns });
  });
}

export function deleteChannel(hub: NotificationsHub, caller: Caller, target: Target, reason: string): Promise<void> {
  return audited(hub.identity, { caller, reason }, async (tx) => {
    const row = await editableChannel(tx, target);
    const users = await usersOf(tx, row.id);
    if (users.length > 0) {
      throw new Problem(409, 'channel_in_use', `Take ${row.name} out of ${listSome(users)} first, or disable it.`);
    }
    return removeChannel(tx, row, { actor: caller.actor, ifMatch: target.ifMatch });
  });
}

export async function testChannel(hub: NotificationsHub, id: string): Promise<NotificationTestResult> {
  const channel = await getChannel(hub.db, id);
  const now = await databaseTime(hub.db);
  const message: Message = { id: uuid(), time: formatTime(now), kind: 'test', test: { channel: channel.name } };
  const started = performance.now();
  const attempt = await sendTo(hub, channel, message, { now });
  const latencyMs = Math.round(performance.now() - started);
  await hub.db.transaction((tx) => recordDirectSend(tx, { channelId: channel.id, message }, attempt));
  return { ok: attempt.result === 'sent', httpStatus: attempt.httpStatus, latencyMs, error: attempt.error };
}

async function editableChannel(tx: Transaction, { id, ifMatch }: Target): Promise<ChannelRow> {
  await lockNotificationSettings(tx);
  const row = await getChannel(tx, id);
  if (row.source === 'config') {
    throw new Problem(409, 'channel_read_only', `${row.name} comes from the hub's --config file. Change it there.`);
  }
  requireVersion(ifMatch, row.version);
  return row;
}

function changedColumns(
  hub: NotificationsHub,
  row: ChannelRow,
  input: NotificationChannelInput,
): Partial<ChannelColumns> {
  const { name, url, secret, clearSecret, enabled = true } = input;
  checkChannel(input);
  refuseSecretAndClear(input);
  // A client that sends back what it has read sends the masked URL.
  const address = url === undefined || url === row.masked_url ? {} : sealUrl(hub, row.id, url);
  const sealed_secret = secret === undefined && !clearSecret ? row.sealed_secret : sealSecret(hub, row.id, secret);
  return { name, enabled, ...address, sealed_secret };
}

function refuseSecretAndClear({ secret, clearSecret }: NotificationChannelInput): void {
  if (clearSecret && secret !== undefined) throw invalidNotification('Send secret or clearSecret, not both.');
}

function refuseTakenName(channels: readonly ChannelRow[], name: string): void {
  if (channels.some((channel) => channel.name === name)) {
    throw new Problem(409, 'already_exists', `There is a channel named ${name} already. Choose another name.`);
  }
}
