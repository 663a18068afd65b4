import type { Transaction } from '../../../db/database.ts';
import { listChannelIds } from '../../../db/notifications/channels.ts';
import { lockNotificationSettings } from '../../../db/notifications/digest.ts';
import * as store from '../../../db/notifications/rules.ts';
import type { NotificationRule, NotificationRuleInput } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { audited } from '../../identity/hub/audited.ts';
import { resolveRule, type RuleSettings } from '../domain/validate.ts';
import { changeOf } from './channel-edits.ts';
import type { Target } from './channels.ts';
import type { NotificationsHub } from './context.ts';

/** Every batch of events reads all rules. */
const MAX_RULES = 200;

export function createRule(
  hub: NotificationsHub,
  caller: Caller,
  input: NotificationRuleInput,
): Promise<NotificationRule> {
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const after = await store.insertRule(tx, caller.actor, await admit(tx, input));
    return { result: after, changes: [changeOf('NotificationRuleCreated', after, { before: null, after })] };
  });
}

export function updateRule(
  hub: NotificationsHub,
  caller: Caller,
  target: Target,
  input: NotificationRuleInput,
): Promise<NotificationRule> {
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const settings = await admit(tx, input, target.id.toLowerCase());
    const revision = await store.updateRule(tx, { ...target, actor: caller.actor }, settings);
    return { result: revision.after, changes: [changeOf('NotificationRuleUpdated', revision.after, revision)] };
  });
}

export function deleteRule(hub: NotificationsHub, caller: Caller, target: Target, reason: string): Promise<void> {
  return audited(hub.identity, { caller, reason }, async (tx) => {
    await lockNotificationSettings(tx);
    const { before, after } = await store.deleteRule(tx, { ...target, actor: caller.actor });
    return { result: undefined, changes: [changeOf('NotificationRuleDeleted', after, { before, after: null })] };
  });
}

/** Checks a new rule, or the one that replaces `id`, against the channels and the other rules. */
async function admit(tx: Transaction, input: NotificationRuleInput, id?: string): Promise<RuleSettings> {
  await lockNotificationSettings(tx);
  const settings = resolveRule(input, await listChannelIds(tx));
  const rules = await store.listRules(tx);
  if (id !== undefined && !rules.some((rule) => rule.id === id)) throw store.ruleNotFound();
  if (rules.some((rule) => rule.id !== id && rule.name === settings.name)) {
    throw new Problem(409, 'already_exists', 'Another rule has that name. Choose another.');
  }
  if (id === undefined && rules.length >= MAX_RULES) {
    throw new Problem(409, 'limit_reached', `There can be at most ${MAX_RULES} rules. Merge or remove some first.`);
  }
  return settings;
}
