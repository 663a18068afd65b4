import type { BackupRecord, Row, TableRecord } from '../../platform/domain/backup-records.ts';
import { SetupError } from '../../platform/domain/problem.ts';
import type { Transaction } from '../database.ts';
import { listSequences, listTables, rowsOf, useBackupSettings, type Column } from './catalog.ts';

const CHARACTERS_AT_ONCE = 2_000_000;

/** Replaces all rows of a database that has the backup's schema. Returns the tables that are no part of that schema. */
export async function load(tx: Transaction, records: AsyncIterable<BackupRecord>): Promise<string[]> {
  await useBackupSettings(tx);
  const tables = await listTables(tx);
  const resume = await suspendRules(tx, [...tables.keys()]);
  const foreign: string[] = [];
  let batch: Batch | undefined;
  for await (const record of records) {
    if (Array.isArray(record)) {
      await batch?.add(record);
      continue;
    }
    await batch?.flush();
    if ('sequences' in record) await setSequences(tx, record.sequences);
    if (!('table' in record)) continue;
    const columns = tables.get(record.table);
    batch = columns && new Batch(tx, record, columns);
    // Migrations leave rows of their own.
    if (columns) await tx.raw('truncate ??', [record.table]);
    else foreign.push(record.table);
  }
  await resume();
  return foreign;
}

/** Tables arrive in any order, and what triggers wrote is in the backup already. Resuming checks every reference. */
async function suspendRules(tx: Transaction, tables: string[]): Promise<() => Promise<void>> {
  const references = await rowsOf<{ table: string; name: string; definition: string }>(
    tx,
    `select relname as table, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
     from pg_constraint join pg_class on pg_class.oid = conrelid
     where contype = 'f' and connamespace = current_schema()::regnamespace`,
  ).then((all) => all.filter(({ table }) => tables.includes(table)));
  for (const { table, name } of references) await tx.raw('alter table ?? drop constraint ??', [table, name]);
  for (const table of tables) await tx.raw('alter table ?? disable trigger user', [table]);
  return async () => {
    for (const table of tables) await tx.raw('alter table ?? enable trigger user', [table]);
    for (const { table, name, definition } of references) {
      await tx.raw(`alter table ?? add constraint ?? ${definition}`, [table, name]);
    }
  };
}

async function setSequences(tx: Transaction, values: Record<string, string>): Promise<void> {
  for (const { name } of await listSequences(tx)) {
    const value = values[name];
    if (value !== undefined) await tx.raw('select setval(quote_ident(?), ?::text::bigint)', [name, value]);
  }
}

/** Names and types come from the catalog, so nothing in the file becomes SQL. */
class Batch {
  readonly #insert: (rows: string) => Promise<unknown>;
  #rows: string[] = [];
  #characters = 0;

  constructor(tx: Transaction, { table, columns }: TableRecord, known: Column[]) {
    const values = columns.map((name, index) => {
      const column = known.find((candidate) => candidate.name === name);
      if (column) return `(value ->> ${index})::${column.type}`;
      throw new SetupError(
        `The backup has a column ${table}.${name} that Allot did not make. Drop it, and back up again.`,
      );
    });
    const sql = `insert into ?? (${columns.map(() => '??').join(', ')}) overriding system value
      select ${values.join(', ')} from jsonb_array_elements(?::text::jsonb)`;
    this.#insert = (rows) => tx.raw(sql, [table, ...columns, rows]);
  }

  async add(row: Row): Promise<void> {
    const text = JSON.stringify(row);
    this.#rows.push(text);
    this.#characters += text.length;
    if (this.#characters >= CHARACTERS_AT_ONCE) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.#rows.length > 0) await this.#insert(`[${this.#rows.join(',')}]`);
    [this.#rows, this.#characters] = [[], 0];
  }
}
