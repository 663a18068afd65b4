// Each write is one statement, so a replica that stalls holds no lock that an election could wait for.
import type { Knex } from 'knex';
import type { FieldCondition } from '../../modules/coordination/domain/field-selector.ts';
import {
  LIMITS,
  type LeaseContent,
  type LeaseName,
  type StoredLease,
} from '../../modules/coordination/domain/lease.ts';
import type { LeaseChange } from '../../modules/coordination/domain/watch.ts';
import type { Labels, LabelSelector } from '../../platform/domain/kubernetes/objects.ts';
import { formatTime, toSeconds } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { readPage, type Page, type PageRequest, type SortKey } from '../paging.ts';
import { fromNow, whereSelected, whereSet, type Query } from '../sql.ts';

export interface LeaseFilter {
  /** Without one, every namespace. */
  namespace: string | undefined;
  fields: FieldCondition[];
  labels: LabelSelector;
}

export interface Revisions {
  newest: string;
  /** Deletions up to this one are forgotten. */
  horizon: string;
}

interface Row extends LeaseName {
  uid: string;
  resource_version: string;
  created_at: Date;
  labels: Labels;
  content: LeaseContent;
}

const COLUMNS = 'namespace, name, uid, revision::text as resource_version, created_at, labels, content';
const ORDER: SortKey[] = [
  { expression: 'namespace', direction: 'asc' },
  { expression: 'name', direction: 'asc' },
];

/**
 * The counter's row stays locked until the commit, so revisions become visible in order and a watch skips none. They
 * keep up with the clock, so that a restored database does not give one out a second time.
 */
const WITH_NEXT_REVISION = `with next as (
  update coordination_revisions set newest = greatest(newest + 1, (extract(epoch from clock_timestamp()) * 1e6)::bigint)
  returning newest
)`;
const IF_UNCHANGED = 'from next where uid = :uid and revision = :resourceVersion and deleted_at is null';

export async function findLease(db: Db, { namespace, name }: LeaseName): Promise<StoredLease | undefined> {
  const row = await live(db).where({ namespace, name }).first<Row | undefined>(db.raw(COLUMNS));
  return row && toStored(row);
}

export async function listLeases(db: Db, filter: LeaseFilter, request: PageRequest): Promise<Page<StoredLease>> {
  const query = whereNamed(live(db), filter).select(db.raw(COLUMNS));
  whereSelected(query, 'labels', filter.labels);
  const page = await readPage<Row>(query, ORDER, request);
  return { ...page, items: page.items.map(toStored) };
}

export async function countLeases(db: Db, namespace: string): Promise<number> {
  const { count } = await live(db).where({ namespace }).first<{ count: number }>(db.raw('count(*)::int as count'));
  return count;
}

/** Oldest first, and whatever their labels are now. */
export async function listChanges(db: Db, filter: LeaseFilter, since: string): Promise<LeaseChange[]> {
  const flags = `created_revision > :since as "isNew", labels_revision > :since as "isRelabelled",
    deleted_at is not null as "isDeleted"`;
  const rows = (await whereNamed(db('coordination_leases'), filter)
    .select(db.raw(`${COLUMNS}, ${flags}`, { since }))
    .where('revision', '>', since)
    .orderBy('revision')) as (Row & Omit<LeaseChange, 'lease'>)[];
  return rows.map(({ isNew, isRelabelled, isDeleted, ...row }) => ({
    lease: toStored(row),
    isNew,
    isRelabelled,
    isDeleted,
  }));
}

export function readRevisions(db: Db): Promise<Revisions> {
  return db('coordination_revisions').first<Revisions>(db.raw('newest::text, horizon::text'));
}

/** Every watch has to list again. */
export async function forgetRevisions(db: Db): Promise<void> {
  await db.raw(`${WITH_NEXT_REVISION} select from next`);
  await db.raw('update coordination_revisions set horizon = newest');
}

/** Undefined if the name is taken. */
export function insertLease(
  db: Db,
  { namespace, name }: LeaseName,
  content: LeaseContent,
): Promise<StoredLease | undefined> {
  return write(
    db,
    `insert into coordination_leases (namespace, name, labels, content, revision, created_revision, labels_revision)
     select :namespace, :name, :labels, :content, newest, newest, newest from next
     on conflict do nothing`,
    { namespace, name, ...columnsOf(content) },
  );
}

/** The swap of compare-and-swap: undefined if the Lease is no longer at the version that was read. */
export function replaceLease(db: Db, read: StoredLease, content: LeaseContent): Promise<StoredLease | undefined> {
  return write(
    db,
    `update coordination_leases set labels = :labels, content = :content, revision = newest,
       labels_revision = case when labels = :labels then labels_revision else newest end
     ${IF_UNCHANGED}`,
    { ...versionOf(read), ...columnsOf(content) },
  );
}

/** Leaves a tombstone for watches. Undefined if the Lease is no longer at the version that was read. */
export function deleteLease(db: Db, read: StoredLease): Promise<StoredLease | undefined> {
  return write(
    db,
    `update coordination_leases set deleted_at = now(), revision = newest ${IF_UNCHANGED}`,
    versionOf(read),
  );
}

/** The horizon moves first, so that no watch takes a missing tombstone for a Lease that is still there. */
export async function forgetOldDeletions(db: Db): Promise<void> {
  const lastOld = db('coordination_leases')
    .max('revision')
    .where('deleted_at', '<', fromNow(db, -LIMITS.tombstoneLifetime));
  await db('coordination_revisions').update({ horizon: db.raw('greatest(horizon, ?)', [lastOld]) });
  await db('coordination_leases')
    .whereNotNull('deleted_at')
    .where('revision', '<=', db('coordination_revisions').select('horizon'))
    .delete();
}

async function write(db: Db, statement: string, values: Knex.ValueDict): Promise<StoredLease | undefined> {
  const { rows } = await db.raw<{ rows: Row[] }>(`${WITH_NEXT_REVISION} ${statement} returning ${COLUMNS}`, values);
  return rows.map(toStored)[0];
}

function live(db: Db): Query {
  return db('coordination_leases').whereNull('deleted_at');
}

function whereNamed(query: Query, { namespace, fields }: LeaseFilter): Query {
  for (const { field, operator, value } of fields) query.where(field, operator, value);
  return whereSet(query, { namespace });
}

function versionOf({ uid, resourceVersion }: StoredLease): Knex.ValueDict {
  return { uid, resourceVersion: resourceVersion ?? null };
}

function columnsOf({ labels = {}, ...content }: LeaseContent): Knex.ValueDict {
  return { labels: JSON.stringify(labels), content: JSON.stringify(content) };
}

function toStored({ namespace, name, uid, labels, ...row }: Row): StoredLease {
  return {
    namespace,
    name,
    uid,
    resourceVersion: row.resource_version,
    creationTimestamp: formatTime(Math.floor(toSeconds(row.created_at))),
    content: { labels: Object.keys(labels).length > 0 ? labels : undefined, ...row.content },
  };
}
