import type { BackupRecord, Row } from '../../platform/domain/backup-records.ts';
import { SetupError } from '../../platform/domain/problem.ts';
import type { Db, Transaction } from '../database.ts';
import { appliedMigrations } from '../migrate.ts';
import { listSequences, listTables, rowsOf, useBackupSettings } from './catalog.ts';

const ROWS_AT_ONCE = 200;

/** The whole database as of one moment. It changes nothing, so it also reads one that is not migrated yet. */
export async function* dump(db: Db): AsyncGenerator<BackupRecord> {
  const tx = await db.transaction({ isolationLevel: 'repeatable read', readOnly: true });
  try {
    await useBackupSettings(tx);
    const migrations = await appliedMigrations(tx);
    if (migrations.length === 0) throw new SetupError('No hub has used this database, so there is nothing to back up.');
    const tables = await listTables(tx);
    // A snapshot does not protect against a migration that rewrites a table.
    for (const table of tables.keys()) await tx.raw('lock table ?? in access share mode', [table]);
    const { now } = await tx.first<{ now: Date }>(tx.raw('now()'));
    yield { takenAt: now.toISOString(), migrations };

    for (const [table, ofTable] of tables) {
      const columns = ofTable.map(({ name }) => name);
      yield { table, columns };
      yield* rowsIn(tx, table, columns);
    }
    const used = (await listSequences(tx)).flatMap(({ name, value }) =>
      value === null ? [] : [[name, value] as const],
    );
    yield { sequences: Object.fromEntries(used) };
  } finally {
    await tx.rollback();
  }
}

async function* rowsIn(tx: Transaction, table: string, columns: string[]): AsyncGenerator<Row> {
  const values = columns.map(() => '??::text').join(', ');
  await tx.raw(`declare backup no scroll cursor for select json_build_array(${values}) as row from ??`, [
    ...columns,
    table,
  ]);
  for (let fetched = ROWS_AT_ONCE; fetched === ROWS_AT_ONCE;) {
    const rows = await rowsOf<{ row: Row }>(tx, `fetch ${ROWS_AT_ONCE} from backup`);
    for (const { row } of rows) yield row;
    fetched = rows.length;
  }
  await tx.raw('close backup');
}
