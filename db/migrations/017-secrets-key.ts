import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  // A value derived from the key in use, so that a hub can tell that it was given another. Null before the first start.
  await db.raw('create table secrets_key (singleton boolean primary key default true check (singleton), id text)');
  await db.raw('insert into secrets_key default values');
}
