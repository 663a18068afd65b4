import { v7 as uuid } from 'uuid';
import type { Actor, ConfigAction, ConfigChange, ConfigTargetType } from '../../generated/models.ts';
import { ADMIN_TARGETS } from '../../modules/identity/domain/audit.ts';
import type { Caller } from '../../platform/domain/caller.ts';
import { maskHeaders } from '../../platform/domain/secret-headers.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import type { Db, Transaction } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import { scoped, whereDuring, whereSet } from '../sql.ts';

export type NewConfigChange = Omit<ConfigChange, 'id' | 'type' | 'time'> & {
  /** Lets that team's own users see the entry. One about a workload is always its team's. */
  team?: string;
};

export interface ConfigChangeFilter extends Partial<TimeRange> {
  cluster?: string;
  targetType?: ConfigTargetType[];
  targetId?: string;
  workloadId?: string;
  actor?: string;
  action?: ConfigAction[];
  order: 'asc' | 'desc';
}

interface Row {
  id: string;
  time: Date;
  actor: Actor;
  action: ConfigAction;
  target_type: ConfigTargetType;
  target_id: string;
  target_name: string | null;
  cluster: string | null;
  workload_id: string | null;
  reason: string;
  version: number | null;
  before: ConfigChange['before'];
  after: ConfigChange['after'];
}

/** Takes a transaction, so that an entry is stored together with its change or not at all. Returns its id. */
export async function insertConfigChange(tx: Transaction, change: NewConfigChange): Promise<string> {
  const id = uuid();
  const { target, before, after } = change;
  await tx('config_changes').insert({
    id,
    actor: JSON.stringify(change.actor),
    action: change.action,
    target_type: target.type,
    target_id: target.id,
    target_name: target.name,
    cluster: target.cluster,
    // The lock keeps the workload from moving to another team without this entry.
    team: target.workloadId ? tx('workloads').where({ id: target.workloadId }).forShare().select('team') : change.team,
    workload_id: target.workloadId,
    reason: change.reason,
    version: change.version,
    before: before && JSON.stringify(before),
    after: after && JSON.stringify(after),
  });
  return id;
}

export async function listConfigChanges(
  db: Db,
  { scope, grants }: Pick<Caller, 'scope' | 'grants'>,
  filter: ConfigChangeFilter,
  page: PageRequest,
): Promise<Page<ConfigChange>> {
  const query = scoped(db, 'config_changes', scope, { cluster: 'cluster', team: 'team' }).select('*');
  if (!grants.includes('admin')) query.whereNotIn('target_type', ADMIN_TARGETS);
  whereDuring(query, 'time', filter);
  whereSet(query, {
    cluster: filter.cluster,
    target_type: filter.targetType,
    target_id: filter.targetId,
    workload_id: filter.workloadId,
    action: filter.action,
  });
  if (filter.actor !== undefined) query.whereRaw(`actor ->> 'name' = ?`, [filter.actor]);
  const rows = await readPage<Row>(query, [{ expression: 'config_changes.position', direction: filter.order }], page);
  return { ...rows, items: rows.items.map(toConfigChange) };
}

function toConfigChange(row: Row): ConfigChange {
  return {
    id: row.id,
    type: 'config_changed',
    time: row.time.toISOString(),
    actor: row.actor,
    action: row.action,
    target: {
      type: row.target_type,
      id: row.target_id,
      name: row.target_name ?? undefined,
      cluster: row.cluster ?? undefined,
      workloadId: row.workload_id ?? undefined,
    },
    reason: row.reason,
    version: row.version ?? undefined,
    before: withoutSecrets(row, row.before),
    after: withoutSecrets(row, row.after),
  };
}

/** Entries are never rewritten, and a stored one may hold a datasource's headers as they were sent. */
function withoutSecrets({ target_type }: Row, state: Row['before']): Row['before'] {
  if (target_type !== 'datasource' || !state?.headers) return state;
  return { ...state, headers: maskHeaders(state.headers as Record<string, string>) };
}
