import type { AuditEvent, Event, EventType, WorkloadKind } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import { workloadId } from '../../platform/domain/workload.ts';
import type { Db, Transaction } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import { scoped, whereDuring, whereSet } from '../sql.ts';

export interface EventFilter extends Partial<TimeRange> {
  cluster?: string;
  namespace?: string;
  kind?: WorkloadKind;
  /** A workload's name. */
  workload?: string;
  workloadId?: string;
  type?: EventType[];
  order: 'asc' | 'desc';
}

interface Row {
  cluster: string;
  workload_id: string;
  received_at: Date;
  body: Event;
}

// In the order of the batch, which is all that tells apart events of the same second.
const INSERT = `
  insert into events (cluster, id, time, type, workload_id, namespace, kind, name, team, body)
  select :cluster, (body ->> 'id')::uuid, to_timestamp(time), body ->> 'type', "workloadId",
    body #>> '{workload,namespace}', body #>> '{workload,kind}', body #>> '{workload,name}',
    coalesce((select team from workloads where id = "workloadId"), 'unassigned'), body
  from json_to_recordset(:rows::json) as sent (nth integer, time float8, "workloadId" text, body json)
  order by nth
  on conflict (cluster, id) do nothing
  returning body`;

/** Returns those that were new. */
export async function insertEvents(tx: Transaction, cluster: string, events: readonly Event[]): Promise<Event[]> {
  const sent = events.map((body, nth) => ({
    nth,
    time: Date.parse(body.time) / 1000,
    workloadId: workloadId(cluster, body.workload),
    body,
  }));
  const { rows } = await tx.raw<{ rows: Pick<Row, 'body'>[] }>(INSERT, { cluster, rows: JSON.stringify(sent) });
  return rows.map(({ body }) => body);
}

/** By the time at which they happened, which for a late event is not the time at which it arrived. */
export async function listEvents(
  db: Db,
  scope: Scope,
  filter: EventFilter,
  page: PageRequest,
): Promise<Page<AuditEvent>> {
  const { cluster, namespace, kind, type, order: direction } = filter;
  const query = scoped(db, 'events', scope, { cluster: 'cluster', team: 'team' }).select('*');
  whereDuring(query, 'time', filter);
  whereSet(query, { cluster, namespace, kind, type, name: filter.workload, workload_id: filter.workloadId });
  const order = ['events.time', 'events.position'].map((expression) => ({ expression, direction }));
  const rows = await readPage<Row>(query, order, page);
  return { ...rows, items: rows.items.map(toAuditEvent) };
}

function toAuditEvent(row: Row): AuditEvent {
  return { ...row.body, cluster: row.cluster, workloadId: row.workload_id, receivedAt: row.received_at.toISOString() };
}
