import type { Knex } from 'knex';
import { BULK, setBounds } from './bounds.ts';
import type { Db } from './database.ts';
import { fromNow, type Query } from './sql.ts';

const BATCH = 5000;

export interface Expiry {
  table: string;
  /** A time. A row with null there stays. */
  column: string | Knex.Raw;
  /** Seconds. */
  keepFor: number;
  /** Narrows down what may go. */
  only?: (query: Query) => unknown;
}

/** In batches, so that the embedded engine's one connection is never held for long. */
export async function deleteExpired(
  db: Db,
  { table, column, keepFor, only }: Expiry,
  signal?: AbortSignal,
): Promise<void> {
  for (let deleted = BATCH; deleted === BATCH && !signal?.aborted;) {
    const expired: Query = db(table)
      .select('ctid')
      .whereRaw('?? < ?', [column, fromNow(db, -keepFor)])
      .limit(BATCH);
    only?.(expired);
    deleted = await db.transaction(async (tx): Promise<number> => {
      // Finding one batch can take a scan of the whole table.
      await setBounds(tx, { statement: BULK.statement });
      return tx(table).whereIn('ctid', expired).delete();
    });
  }
}
