import type { Transaction } from '../../../db/database.ts';
import { listChannels, type ChannelRow } from '../../../db/notifications/channels.ts';
import { lockNotificationSettings } from '../../../db/notifications/digest.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import { SYSTEM } from '../../../platform/domain/caller.ts';
import { Problem, SetupError } from '../../../platform/domain/problem.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { audited } from '../../identity/hub/audited.ts';
import type { Change } from '../../identity/hub/context.ts';
import { addChannel, changeChannel, columnsOf, removeChannel, usersOf, type ChannelSettings } from './channel-edits.ts';
import type { NotificationsHub } from './context.ts';
import { openReceiver } from './receivers.ts';

const EDIT = { actor: SYSTEM.actor, ifMatch: ANY_VERSION } as const;

/** Makes the channels whose source is `config` exactly these, or changes nothing. Returns how many changed. */
export function syncConfigChannels(hub: NotificationsHub, channels: readonly ChannelSettings[]): Promise<number> {
  return audited(hub.identity, { caller: SYSTEM, reason: 'Loaded from the configuration file' }, async (tx) => {
    await lockNotificationSettings(tx);
    const stored = new Map((await listChannels(tx)).map((row) => [row.name, row]));
    const listed = new Set<string>();
    const changes: Change[] = [];
    for (const channel of channels) {
      const refusal = (why: string): SetupError => new SetupError(`Notification channel ${channel.name}: ${why}`);
      const row = stored.get(channel.name);
      if (listed.has(channel.name)) throw refusal('it is listed twice. Remove or rename one.');
      if (row?.source === 'api') throw refusal('one made through the API has that name. Remove or rename one of them.');
      listed.add(channel.name);
      const made = await put(tx, hub, row, channel).catch((error: unknown) => {
        throw error instanceof Problem ? refusal(error.message) : error;
      });
      changes.push(...made);
    }
    for (const row of stored.values()) {
      if (row.source === 'config' && !listed.has(row.name)) changes.push(...(await retire(tx, hub, row)));
    }
    return { result: changes.length, changes };
  });
}

async function put(
  tx: Transaction,
  hub: NotificationsHub,
  row: ChannelRow | undefined,
  wanted: ChannelSettings,
): Promise<Change[]> {
  if (!row) return (await addChannel(tx, hub, { actor: SYSTEM.actor, source: 'config' }, wanted)).changes;
  const columns = columnsOf(hub, row.id, wanted);
  const current = openReceiver(hub, row);
  const isSame =
    !(current instanceof UnreadableSecret) &&
    current.url.href === new URL(wanted.url).href &&
    current.secret === wanted.secret &&
    row.type === wanted.type &&
    row.enabled === columns.enabled;
  return isSame ? [] : (await changeChannel(tx, hub, row, { ...EDIT, columns })).changes;
}

async function retire(tx: Transaction, hub: NotificationsHub, row: ChannelRow): Promise<Change[]> {
  if ((await usersOf(tx, row.id)).length === 0) return (await removeChannel(tx, row, EDIT)).changes;
  return row.enabled ? (await changeChannel(tx, hub, row, { ...EDIT, columns: { enabled: false } })).changes : [];
}
