// The steps that the API and the configuration file share. Each needs `lockNotificationSettings` first.
import { v7 as uuid } from 'uuid';
import type { Transaction } from '../../../db/database.ts';
import * as store from '../../../db/notifications/channels.ts';
import type { ChannelColumns, ChannelRow } from '../../../db/notifications/channels.ts';
import { readDigest } from '../../../db/notifications/digest.ts';
import { abandon } from '../../../db/notifications/outbox.ts';
import { listRules } from '../../../db/notifications/rules.ts';
import type { Edit } from '../../../db/versioned.ts';
import type { Actor, NotificationChannel, NotificationChannelType, ConfigAction } from '../../../generated/models.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { redactedChanges } from '../../identity/domain/audit.ts';
import type { Outcome } from '../../identity/hub/audited.ts';
import type { Change } from '../../identity/hub/context.ts';
import { checkChannel } from '../domain/validate.ts';
import type { NotificationsHub } from './context.ts';
import { openReceiver, sealSecret, sealUrl } from './receivers.ts';

export const CHANNEL_DISABLED = 'The channel was disabled or removed before this was sent.';

export interface ChannelSettings {
  name: string;
  type: NotificationChannelType;
  url: string;
  secret?: string;
  enabled?: boolean;
}

export function columnsOf(hub: NotificationsHub, id: string, settings: ChannelSettings): ChannelColumns {
  const { name, type, url, secret, enabled = true } = settings;
  checkChannel(settings);
  return { name, type, enabled, ...sealUrl(hub, id, url), sealed_secret: sealSecret(hub, id, secret) };
}

export async function addChannel(
  tx: Transaction,
  hub: NotificationsHub,
  { actor, source }: { actor: Actor; source: ChannelRow['source'] },
  settings: ChannelSettings,
): Promise<Outcome<NotificationChannel>> {
  const id = uuid();
  const after = store.toChannel(await store.insertChannel(tx, actor, { id, source, ...columnsOf(hub, id, settings) }));
  return { result: after, changes: [changeOf('NotificationChannelCreated', after, { before: null, after })] };
}

export async function changeChannel(
  tx: Transaction,
  hub: NotificationsHub,
  row: ChannelRow,
  { columns, ...edit }: Edit & { columns: Partial<ChannelColumns> },
): Promise<Outcome<NotificationChannel>> {
  await store.updateChannel(tx, { ...edit, id: row.id }, columns);
  if (columns.enabled === false) await abandon(tx, row.id, CHANNEL_DISABLED);
  const changed = await store.getChannel(tx, row.id);
  const result = store.toChannel(changed);
  const after = { ...result, ...redactedChanges(hiddenOf(hub, row), hiddenOf(hub, changed)) };
  return { result, changes: [changeOf('NotificationChannelUpdated', result, { before: store.toChannel(row), after })] };
}

/** Opened where possible, since the same value is sealed differently each time. */
function hiddenOf(hub: NotificationsHub, row: ChannelRow): object {
  const receiver = openReceiver(hub, row);
  if (receiver instanceof UnreadableSecret) return { url: row.sealed_url, secret: row.sealed_secret ?? undefined };
  return { url: receiver.url.href, secret: receiver.secret };
}

export async function removeChannel(tx: Transaction, row: ChannelRow, edit: Edit): Promise<Outcome<undefined>> {
  await store.deleteChannel(tx, { ...edit, id: row.id });
  await abandon(tx, row.id, CHANNEL_DISABLED);
  const before = store.toChannel(row);
  const change = changeOf('NotificationChannelDeleted', { ...row, version: row.version + 1 }, { before, after: null });
  return { result: undefined, changes: [change] };
}

/** In words, for a message. */
export async function usersOf(tx: Transaction, channelId: string): Promise<string[]> {
  const rules = (await listRules(tx)).filter(({ channelIds }) => channelIds.includes(channelId));
  const digest = (await readDigest(tx)).channelIds.includes(channelId) ? ['the digest'] : [];
  return [...digest, ...rules.map(({ name }) => `the rule ${JSON.stringify(name)}`)];
}

/** The audit entry for a channel, a rule or the digest. */
export function changeOf(
  action: ConfigAction,
  { id, name, version }: { id: string; name: string; version: number },
  sides: Pick<Change, 'before' | 'after'>,
): Change {
  return { action, target: { type: 'notification', id, name }, version, ...sides };
}
