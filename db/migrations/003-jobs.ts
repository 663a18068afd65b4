import type { Knex } from 'knex';

const STATEMENTS: string[] = [
  `create table jobs (
    name text collate "C" primary key,
    due_at timestamptz not null default now(),
    claim_id uuid,
    claimed_until timestamptz
  )`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
