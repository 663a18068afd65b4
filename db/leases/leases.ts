// Active leases and their history, for callers who may see the namespace.
import type { LabLease } from '../../modules/leases/domain/lab.ts';
import { ENDED_LABEL } from '../../modules/leases/domain/names.ts';
import type { LabelSelector } from '../../platform/domain/kubernetes/objects.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import { deleteExpired } from '../retention.ts';
import { fromNow, whereSelected, whereSet, type Query } from '../sql.ts';
import { TABLES, type Row } from './tables.ts';

export interface LeaseFilter {
  state: 'active' | 'ended' | 'all';
  client?: string;
  endedAfter?: number;
  labels?: LabelSelector;
  tags?: LabelSelector;
  order?: 'asc' | 'desc';
}

/** With the label that an ended lease is shown with. */
const SHOWN_LABELS = `labels || case when ended_at is null then '{}' else '{"${ENDED_LABEL}": "true"}' end::jsonb`;

export async function listLeases(
  db: Db,
  namespace: string,
  filter: LeaseFilter,
  page: PageRequest,
): Promise<Page<LabLease>> {
  const { state, client, endedAfter, order = 'asc' } = filter;
  const labelled = leasesIn(db, namespace).select('*', db.raw(`${SHOWN_LABELS} as shown_labels`));
  const query = whereSet(db.from(labelled.as('leases')).select('*'), { client });
  if (state !== 'all') query.whereRaw(state === 'active' ? 'ended_at is null' : 'ended_at is not null');
  if (endedAfter !== undefined) query.whereRaw('(ended_at is null or ended_at > ?)', [toDate(endedAfter)]);
  whereSelected(whereSelected(query, 'shown_labels', filter.labels), 'tags', filter.tags);
  const rows = await readPage<Row>(query, [{ expression: 'arrival', direction: order }], page);
  return { ...rows, items: rows.items.map(TABLES.leases.fromRow) };
}

export async function findLease(db: Db, namespace: string, name: string): Promise<LabLease | undefined> {
  const row = await leasesIn(db, namespace).where({ name }).first<Row | undefined>();
  return row && TABLES.leases.fromRow(row);
}

export async function nextArrival(tx: Transaction): Promise<number> {
  const { arrival } = await tx.first<{ arrival: string }>(tx.raw(`nextval('lease_arrivals') as arrival`));
  return Number(arrival);
}

/** Ended leases leave the lists after `shownFor`, and the ledger after `keptFor`. */
export async function pruneLeases(
  db: Db,
  { shownFor, keptFor }: { shownFor: number; keptFor: number },
  signal: AbortSignal,
): Promise<void> {
  await deleteExpired(db, { table: 'device_leases', column: 'ended_at', keepFor: Math.max(shownFor, keptFor) }, signal);
  await db('device_leases')
    .where({ removed: false })
    .where('ended_at', '<', fromNow(db, -shownFor))
    .update({ removed: true });
}

function leasesIn(db: Db, namespace: string): Query {
  return db('device_leases').where({ namespace, removed: false });
}
