import type { Actor, NotificationEventType, NotificationRule } from '../../generated/models.ts';
import type { RuleSettings } from '../../modules/notifications/domain/validate.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Db, Transaction } from '../database.ts';
import { written, type Query } from '../sql.ts';
import { deleteVersioned, updateVersioned, type Edit, type Revision, type VersionedRow } from '../versioned.ts';

interface Row extends VersionedRow {
  id: string;
  name: string;
  enabled: boolean;
  event_types: NotificationEventType[];
  clusters: string[];
  namespaces: string[];
  channel_ids: string[];
  created_by: Actor;
}

function liveRules(db: Db): Query {
  return db('notification_rules').whereNull('deleted_at');
}

export async function listRules(db: Db, filter: { enabled?: true } = {}): Promise<NotificationRule[]> {
  return ((await liveRules(db).where(filter).orderBy('name')) as Row[]).map(toRule);
}

export async function insertRule(tx: Transaction, actor: Actor, rule: RuleSettings): Promise<NotificationRule> {
  const by = JSON.stringify(actor);
  return toRule(
    await written<Row>(tx('notification_rules').insert({ ...toColumns(rule), created_by: by, updated_by: by })),
  );
}

export async function updateRule(
  tx: Transaction,
  edit: Edit & { id: string },
  rule: RuleSettings,
): Promise<Revision<NotificationRule>> {
  return found(await updateVersioned<Row>(liveRules(tx).where({ id: edit.id }), edit, toColumns(rule)));
}

export async function deleteRule(tx: Transaction, edit: Edit & { id: string }): Promise<Revision<NotificationRule>> {
  return found(await deleteVersioned<Row>(liveRules(tx).where({ id: edit.id }), edit));
}

function found(revision: Revision<Row> | undefined): Revision<NotificationRule> {
  if (revision) return { before: toRule(revision.before), after: toRule(revision.after) };
  throw ruleNotFound();
}

export function ruleNotFound(): Problem {
  return new Problem(404, 'not_found', 'There is no such rule. GET /v1/admin/notifications/rules lists the ids.');
}

function toColumns({
  name,
  enabled,
  eventTypes,
  clusters,
  namespaces,
  channelIds,
}: RuleSettings): Record<string, unknown> {
  return {
    name,
    enabled,
    event_types: JSON.stringify(eventTypes),
    clusters: JSON.stringify(clusters),
    namespaces: JSON.stringify(namespaces),
    channel_ids: JSON.stringify(channelIds),
  };
}

function toRule(row: Row): NotificationRule {
  return {
    id: row.id,
    name: row.name,
    enabled: row.enabled,
    eventTypes: row.event_types,
    clusters: row.clusters,
    namespaces: row.namespaces,
    channelIds: row.channel_ids,
    version: row.version,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by,
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by,
  };
}
