// Objects that people edit share these columns, and with them optimistic locking and soft deletion.
import type { Actor } from '../generated/models.ts';
import { requireVersion } from '../platform/domain/versions.ts';
import type { Transaction } from './database.ts';
import { written, type Query } from './sql.ts';

export interface VersionedRow {
  version: number;
  created_at: Date;
  updated_at: Date;
  updated_by: Actor;
  deleted_at: Date | null;
}

/** In place of If-Match, for a change that need not be based on the current version. */
export const ANY_VERSION = Symbol('any version');

export interface Edit {
  actor: Actor;
  ifMatch: string | undefined | typeof ANY_VERSION;
}

export interface Revision<Row> {
  before: Row;
  after: Row;
}

/** Changes the one row that `query` finds, if it is still at the version in If-Match. Undefined when there is none. */
export async function updateVersioned<Row extends Pick<VersionedRow, 'version'>>(
  query: Query,
  { actor, ifMatch }: Edit,
  changes: Record<string, unknown>,
): Promise<Revision<Row> | undefined> {
  const before = (await query.clone().forNoKeyUpdate().first()) as Row | undefined;
  if (!before) return undefined;
  if (ifMatch !== ANY_VERSION) requireVersion(ifMatch, before.version);
  const stamp = {
    version: before.version + 1,
    updated_at: query.client.raw('now()') as unknown,
    updated_by: JSON.stringify(actor),
  };
  return { before, after: await written<Row>(query.update({ ...changes, ...stamp })) };
}

export function deleteVersioned<Row extends VersionedRow>(
  query: Query,
  edit: Edit,
): Promise<Revision<Row> | undefined> {
  return updateVersioned(query, edit, { deleted_at: query.client.raw('now()') });
}

/**
 * Undefined when a live row has this key. A deleted one is taken over with its version counting on, so that an ETag of
 * its earlier life never matches. `values` must name every column that is not to be inherited.
 */
export async function insertVersioned<Row extends VersionedRow>(
  tx: Transaction,
  { table, key }: { table: string; key: string },
  actor: Actor,
  values: Record<string, unknown>,
): Promise<Row | undefined> {
  const fresh = { ...values, created_at: tx.fn.now(), updated_at: tx.fn.now(), updated_by: JSON.stringify(actor) };
  const revive = tx(table)
    .insert(fresh)
    .onConflict(key)
    .merge({ ...fresh, deleted_at: null, version: tx.raw('??.version + 1', [table]) })
    .whereNotNull(`${table}.deleted_at`);
  return written<Row | undefined>(revive);
}
