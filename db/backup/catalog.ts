// A backup follows the database's own catalog, so that no new table or column can be forgotten.
import { setBounds, UNBOUNDED } from '../bounds.ts';
import type { Transaction } from '../database.ts';

export interface Column {
  name: string;
  type: string;
}

export async function rowsOf<T>(tx: Transaction, sql: string, bindings: string[] = []): Promise<T[]> {
  return (await tx.raw<{ rows: T[] }>(sql, bindings)).rows;
}

/** Those in the schema of the migrations' own table, and of its owner. Generated columns are left out. */
export async function listTables(tx: Transaction): Promise<Map<string, Column[]>> {
  const tables = await rowsOf<{ name: string; columns: Column[] }>(
    tx,
    `select tables.relname as name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
     from pg_class ours
     join pg_class tables using (relnamespace, relowner)
     join pg_attribute on attrelid = tables.oid and attnum > 0 and not attisdropped and attgenerated = ''
     where ours.oid = 'knex_migrations'::regclass and tables.relkind = 'r' and tables.relname !~ '^knex_migrations'
     group by tables.relname order by tables.relname`,
  );
  return new Map(tables.map(({ name, columns }) => [name, columns]));
}

/** With the last value that each has handed out, if any. */
export function listSequences(tx: Transaction): Promise<{ name: string; value: string | null }[]> {
  return rowsOf(
    tx,
    `select sequencename as name, last_value::text as value from pg_sequences
     where schemaname = current_schema() and sequencename !~ '^knex_migrations' order by sequencename`,
  );
}

/** Neither a server's own formats nor its time limits may get in the way. */
export async function useBackupSettings(tx: Transaction): Promise<void> {
  // The file's reader or writer sets the pace.
  await setBounds(tx, UNBOUNDED);
  const settings = [
    "datestyle = 'ISO'",
    "timezone = 'UTC'",
    "intervalstyle = 'postgres'",
    "bytea_output = 'hex'",
    'extra_float_digits = 3',
  ];
  for (const setting of settings) await tx.raw(`set local ${setting}`);
}
