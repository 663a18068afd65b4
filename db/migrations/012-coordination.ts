import type { Knex } from 'knex';

const STATEMENTS = [
  `alter table api_tokens
    add column namespace text collate "C",
    add check ((role = 'coordination') = (namespace is not null))`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
