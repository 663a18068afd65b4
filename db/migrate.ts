import type { Knex } from 'knex';
import { SetupError } from '../domain/problem.ts';
import * as foundation from './migrations/001-foundation.ts';
import * as applying from './migrations/002-applying.ts';

/** In order. A released migration is never edited or renamed: add a new one. */
const MIGRATIONS: Record<string, Pick<Knex.Migration, 'up'>> = {
  '001-foundation': foundation,
  '002-applying': applying,
};

/** Any constant, as long as every replica uses the same. */
const MIGRATION_LOCK = 0x616c6c6f74;

const migrationSource: Knex.MigrationSource<string> = {
  getMigrations: () => Promise.resolve(Object.keys(MIGRATIONS)),
  getMigrationName: (name) => name,
  getMigration: (name) =>
    Promise.resolve({
      up: async (db) => (await MIGRATIONS[name]?.up(db)) as unknown,
      down: () => Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.')),
    }),
};

/** Applies all that are pending, or none. Replicas that start together take turns. */
export async function migrate(db: Knex): Promise<void> {
  await db.transaction(async (tx) => {
    // knex locks a row, but races to create the table that holds it. The embedded engine has no second client.
    await tx.raw('select pg_advisory_xact_lock(?)', [MIGRATION_LOCK]);
    await tx.raw('set local statement_timeout = 0');
    if (await tx.schema.hasTable('knex_migrations')) await refuseNewerSchema(tx);
    await tx.migrate.latest({ migrationSource, disableTransactions: true });
  });
}

async function refuseNewerSchema(db: Knex): Promise<void> {
  const unknown = await db('knex_migrations').whereNotIn('name', Object.keys(MIGRATIONS)).pluck<string[]>('name');
  if (unknown.length > 0) {
    throw new SetupError(
      `A newer Allot has migrated this database (${unknown.join(', ')}). Run that version or a later one.`,
    );
  }
}
