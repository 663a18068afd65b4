// The way into the outbox, inside the transaction of what is reported. Without a rule it costs one small query at most.
import { databaseTime, type Transaction } from '../../../db/database.ts';
import type { NewConfigChange } from '../../../db/identity/config-changes.ts';
import { listChannelIds } from '../../../db/notifications/channels.ts';
import { enqueue } from '../../../db/notifications/outbox.ts';
import { listRules } from '../../../db/notifications/rules.ts';
import type { Event } from '../../../generated/models.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { messageOfEvent, noticeOfChange } from '../domain/events.ts';
import type { EventMessage } from '../domain/message.ts';
import { repeatOf, routerOf, type Route } from '../domain/routing.ts';

export async function notifyOfEvents(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {
  const rules = events.length > 0 ? await listRules(tx, { enabled: true }) : [];
  if (rules.length === 0) return;
  const messages = events.flatMap((event) => messageOfEvent(cluster, event) ?? []);
  await route(tx, rules, messages);
}

export async function notifyOfChange(tx: Transaction, change: NewConfigChange & { id: string }): Promise<void> {
  const event = noticeOfChange(change);
  if (!event) return;
  const rules = await listRules(tx, { enabled: true });
  if (rules.length === 0) return;
  await route(tx, rules, [{ id: change.id, time: formatTime(await databaseTime(tx)), kind: 'event', event }]);
}

async function route(tx: Transaction, rules: readonly Route[], messages: readonly EventMessage[]): Promise<void> {
  const channelsOf = routerOf(rules);
  const enabled = new Set(await listChannelIds(tx, { enabled: true }));
  const outgoing = messages.flatMap((message) =>
    channelsOf(message.event)
      .filter((channelId) => enabled.has(channelId))
      .map((channelId) => ({ channelId, message, repeat: repeatOf(message.event) })),
  );
  await enqueue(tx, outgoing);
}
