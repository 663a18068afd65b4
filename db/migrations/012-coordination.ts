import type { Knex } from 'knex';

const STATEMENTS: string[] = [];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
