import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw('create table job_requests (name text collate "C" not null)');
}
