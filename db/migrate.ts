import type { Knex } from 'knex';
import { SetupError } from '../platform/domain/problem.ts';
import { BULK, setBounds, UNBOUNDED } from './bounds.ts';
import * as foundation from './migrations/001-foundation.ts';
import * as applying from './migrations/002-applying.ts';
import * as jobs from './migrations/003-jobs.ts';
import * as teams from './migrations/004-teams.ts';
import * as people from './migrations/005-people.ts';
import * as sources from './migrations/006-sources.ts';
import * as pricing from './migrations/007-pricing.ts';
import * as savings from './migrations/008-savings.ts';
import * as notifications from './migrations/009-notifications.ts';
import * as deviceLeases from './migrations/010-device-leases.ts';
import * as tunnels from './migrations/011-tunnels.ts';
import * as coordination from './migrations/012-coordination.ts';
import * as tenants from './migrations/013-tenants.ts';
import * as ledger from './migrations/014-ledger.ts';
import * as usageHistory from './migrations/015-usage-history.ts';
import * as workloadTotals from './migrations/016-workload-totals.ts';
import * as secretsKey from './migrations/017-secrets-key.ts';
import * as resolvedPolicies from './migrations/018-resolved-policies.ts';
import * as jobRequests from './migrations/019-job-requests.ts';
import * as credentials from './migrations/020-credentials.ts';

/** In order. A released migration is never edited or renamed: add a new one. */
const MIGRATIONS: Record<string, Pick<Knex.Migration, 'up'>> = {
  '001-foundation': foundation,
  '002-applying': applying,
  '003-jobs': jobs,
  '004-teams': teams,
  '005-people': people,
  '006-sources': sources,
  '007-pricing': pricing,
  '008-savings': savings,
  '009-notifications': notifications,
  '010-device-leases': deviceLeases,
  '011-tunnels': tunnels,
  '012-coordination': coordination,
  '013-tenants': tenants,
  '014-ledger': ledger,
  '015-usage-history': usageHistory,
  '016-workload-totals': workloadTotals,
  '017-secrets-key': secretsKey,
  '018-resolved-policies': resolvedPolicies,
  '019-job-requests': jobRequests,
  '020-credentials': credentials,
};

/** Any constant, as long as every replica uses the same. */
const MIGRATION_LOCK = 0x616c6c6f74;

/** Applies all that are pending, or none. Replicas that start together take turns. */
export async function migrate(db: Knex): Promise<void> {
  await db.transaction(async (tx) => {
    await lockSchema(tx);
    const unknown = unknownMigrations(await appliedMigrations(tx));
    if (unknown.length > 0) {
      throw new SetupError(
        `A newer Allot has migrated this database (${unknown.join(', ')}). Run that version or a later one.`,
      );
    }
    await migrateTo(tx);
  });
}

/** knex locks a row, but races to create the table that holds it. The embedded engine has no second client. */
export async function lockSchema(tx: Knex.Transaction): Promise<void> {
  await setBounds(tx, { ...UNBOUNDED, idle: BULK.idle });
  await tx.raw('select pg_advisory_xact_lock(?)', [MIGRATION_LOCK]);
}

export async function migrateTo(tx: Knex.Transaction, names = Object.keys(MIGRATIONS)): Promise<void> {
  const migrationSource: Knex.MigrationSource<string> = {
    getMigrations: () => Promise.resolve(names),
    getMigrationName: (name) => name,
    getMigration: (name) =>
      Promise.resolve({
        up: async (db) => (await MIGRATIONS[name]?.up(db)) as unknown,
        down: () => Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.')),
      }),
  };
  await tx.migrate.latest({ migrationSource, disableTransactions: true });
}

export async function appliedMigrations(db: Knex): Promise<string[]> {
  if (!(await db.schema.hasTable('knex_migrations'))) return [];
  return db('knex_migrations').orderBy('id').pluck<string[]>('name');
}

export function unknownMigrations(names: string[]): string[] {
  return names.filter((name) => !Object.hasOwn(MIGRATIONS, name));
}
