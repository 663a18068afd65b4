import type { Knex } from 'knex';
import type { Scope } from '../platform/domain/caller.ts';
import type { LabelSelector } from '../platform/domain/kubernetes/objects.ts';
import { expressionsOf } from '../platform/domain/kubernetes/selector-text.ts';
import type { Db } from './database.ts';

export type Query = Knex.QueryBuilder;

/**
 * The start of every query on behalf of a caller. `columns` say where a row's cluster and team are; a table whose rows
 * belong to no team leaves that one out. A row with null there is for unrestricted callers only.
 */
export function scoped(db: Db, table: string, scope: Scope, columns: { cluster: string; team?: string }): Query {
  const query: Query = db(table);
  if (scope.clusters !== 'all') query.whereIn(`${table}.${columns.cluster}`, scope.clusters);
  if (scope.teams !== 'all' && columns.team) query.whereIn(`${table}.${columns.team}`, scope.teams);
  return query;
}

/** Adds a condition for each filter that is set. A list matches any of its values. */
export function whereSet(query: Query, filters: Record<string, string | readonly string[] | undefined>): Query {
  for (const [column, value] of Object.entries(filters)) {
    if (value !== undefined) query.whereIn(column, [value].flat());
  }
  return query;
}

export function whereDuring(query: Query, column: string, { from, to }: { from?: number; to?: number }): Query {
  if (from !== undefined) query.whereRaw('?? >= to_timestamp(?)', [column, from]);
  if (to !== undefined) query.whereRaw('?? < to_timestamp(?)', [column, to]);
  return query;
}

/**
 * For the rest of the transaction, tells the planner that scans return few rows. It cannot see that of a search for
 * text, and so would not share the scan with parallel workers.
 */
export async function expectFewRows(db: Db): Promise<void> {
  await db.raw(`select set_config('parallel_tuple_cost', '0.001', true)`);
}

/** Runs a statement that writes one row, and returns that row. */
export async function written<Row>(statement: Query): Promise<Row> {
  const [row] = (await statement.returning('*')) as [Row];
  return row;
}

/** The database's time, shifted by some seconds. */
export function fromNow(db: Db, seconds: number): Knex.Raw {
  return db.raw('now() + make_interval(secs => ?)', [seconds]);
}

/** A column that may be null, as the contract has it: absent, or RFC 3339. */
export function optionalTime(time: Date | null): string | undefined {
  return time?.toISOString();
}

/** Keeps the rows whose labels, a `jsonb` column, the selector matches. */
export function whereSelected(query: Query, column: string, selector: LabelSelector = {}): Query {
  for (const { key, operator, values = [] } of expressionsOf(selector)) {
    const label = '(?? ->> ?::text)';
    if (operator === 'Exists') query.whereRaw(`${label} is not null`, [column, key]);
    else if (operator === 'DoesNotExist') query.whereRaw(`${label} is null`, [column, key]);
    else {
      const isListed = `coalesce(${label} in (${values.map(() => '?').join()}), false)`;
      query.whereRaw(operator === 'In' ? isListed : `not ${isListed}`, [column, key, ...values]);
    }
  }
  return query;
}
