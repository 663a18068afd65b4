// Reads a namespace into a lab, and writes back what a change made of it.
import { differences, draftOf, emptyLab, put, type Lab, type LabObject } from '../../modules/leases/domain/lab.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { toDate, toSeconds } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { UP_SINCE } from './liveness.ts';
import { NAMESPACES, TABLES, type Row, type Table } from './tables.ts';

const ROWS_PER_INSERT = 500;

export interface StoredLab {
  lab: Lab;
  /** Differs for a namespace that was deleted and made again. */
  uid: string;
  /** Counts the changes to the lab. */
  revision: number;
  dueAt: number | undefined;
}

export interface LabReading extends StoredLab {
  now: number;
  upSince: number;
}

interface Head extends Row {
  uid: string;
  revision: number;
  due_at: Date | null;
  now: Date;
  up_since: Date;
}

type Contents = Head & { is_whole: boolean } & Record<keyof typeof TABLES, Row[] | null>;

const CLOCK = `clock_timestamp() as now, ${UP_SINCE} as up_since`;

/**
 * Reads only what has changed since `known`. With `lock`, other changes to the namespace wait for the transaction.
 * Nobody's scope applies here: `requireVisible` decides who sees a lab.
 */
export async function readLab(
  db: Db,
  namespace: string,
  { known, lock }: { known?: StoredLab; lock?: boolean },
): Promise<LabReading | undefined> {
  // The clock is read outside the subquery, so after the wait for the lock.
  const row = `select * from lease_namespaces where name = ? ${lock ? 'for no key update' : ''}`;
  const head = await first<Head>(db, `with n as materialized (${row}) select n.*, ${CLOCK} from n`, [namespace]);
  if (!head) return undefined;
  if (known?.uid === head.uid && known.revision === head.revision) return readingOf(head, known.lab);

  // One statement, so that the parts agree with each other even without the lock.
  const rowsOf = ([part, { name }]: [string, { name: string }]): string => {
    const whole = part === 'leases' ? 'and ended_at is null' : '';
    const rows = (condition: string): string =>
      `(select json_agg(o) from ${name} o where o.namespace = n.name ${condition})`;
    return `case when is_whole then ${rows(whole)} else ${rows('and o.revision > n.since')} end as ${part}`;
  };
  const contents = await first<Contents>(
    db,
    `select n.*, ${CLOCK}, ${Object.entries(TABLES).map(rowsOf).join()}
     from (select *, uid::text <> ? or since not between last_deletion and revision as is_whole
           from lease_namespaces, (select ?::integer as since) known where name = ?) n`,
    [known?.uid ?? '', known?.revision ?? 0, namespace],
  );
  return contents && readingOf(contents, labOf(contents, contents.is_whole ? undefined : known?.lab));
}

function labOf(contents: Contents, base: Lab | undefined): Lab {
  const namespace = NAMESPACES.fromRow(contents);
  const lab = base ? { ...draftOf(base), namespace } : emptyLab(namespace);
  for (const row of contents.clients ?? []) put(lab.clients, TABLES.clients.fromRow(row));
  for (const row of contents.policies ?? []) put(lab.policies, TABLES.policies.fromRow(row));
  for (const row of contents.exporters ?? []) put(lab.exporters, TABLES.exporters.fromRow(row));
  for (const lease of (contents.leases ?? []).map(TABLES.leases.fromRow).sort((a, b) => a.arrival - b.arrival)) {
    if (lease.endedAt === undefined) put(lab.leases, lease);
    else if (lab.leases.get(lease.name)?.uid === lease.uid) lab.leases.delete(lease.name);
  }
  return lab;
}

function readingOf({ uid, revision, due_at, now, up_since }: Head, lab: Lab): LabReading {
  const dueAt = due_at ? toSeconds(due_at) : undefined;
  return { lab, uid, revision, dueAt, now: toSeconds(now), upSince: toSeconds(up_since) };
}

async function first<T>(db: Db, sql: string, bindings: (string | number)[]): Promise<T | undefined> {
  return (await db.raw<{ rows: T[] }>(sql, bindings)).rows[0];
}

/** With version 0, which marks it as new until the transaction gives it its first settings. */
export async function ensureNamespace(tx: Transaction, name: string): Promise<void> {
  await tx('lease_namespaces').insert({ name }).onConflict('name').ignore();
}

/** Under the lock. Returns what the next reader will find, so without the leases that have ended. */
export async function writeLab(
  tx: Transaction,
  stored: StoredLab,
  next: Lab,
  dueAt: number | undefined,
): Promise<StoredLab> {
  const { lab } = stored;
  const { name: namespace } = lab.namespace;
  const revision = stored.revision + 1;
  const write = async <T extends LabObject>(
    table: Table<T>,
    from: ReadonlyMap<string, T>,
    to: ReadonlyMap<string, T>,
  ): Promise<Written> => {
    const changes = differences(from, to);
    const gone = changes.flatMap(({ before, after }) => (before && !after ? [before.uid] : []));
    if (gone.length > 0) await tx(table.name).whereIn('uid', gone).delete();
    const rows = changes.flatMap(({ after }): Row[] => (after ? [{ ...table.toRow(after), namespace, revision }] : []));
    // An exporter's last holder must be out of the unique index before its next one goes in.
    rows.sort((a, b) => Number(!a.ended_at) - Number(!b.ended_at));
    for (const batch of inBatches(rows, ROWS_PER_INSERT)) await tx(table.name).insert(batch).onConflict('uid').merge();
    return { changed: changes.length, deleted: gone.length };
  };
  const written = [
    await write(TABLES.clients, lab.clients, next.clients),
    await write(TABLES.policies, lab.policies, next.policies),
    await write(TABLES.exporters, lab.exporters, next.exporters),
    await write(TABLES.leases, lab.leases, next.leases),
  ];

  const row = tx('lease_namespaces').where({ name: namespace });
  const due_at = dueAt === undefined ? null : toDate(dueAt);
  if (next.namespace === lab.namespace && written.every(({ changed }) => changed === 0)) {
    if (due_at?.getTime() !== (stored.dueAt && toDate(stored.dueAt).getTime())) await row.update({ due_at });
    return { ...stored, dueAt };
  }
  const last_deletion = written.some(({ deleted }) => deleted > 0) ? revision : undefined;
  await row.update({ ...NAMESPACES.toRow(next.namespace), name: undefined, revision, last_deletion, due_at });
  const leases = new Map(next.leases);
  for (const { name, endedAt } of leases.values()) if (endedAt !== undefined) leases.delete(name);
  return { lab: { ...next, leases }, uid: stored.uid, revision, dueAt };
}

interface Written {
  changed: number;
  deleted: number;
}
