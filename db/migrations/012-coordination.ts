import type { Knex } from 'knex';

const STATEMENTS = [
  `alter table api_tokens
    add column namespace text collate "C",
    add check ((role = 'coordination') = (namespace is not null))`,

  // One row. A resourceVersion from before this database was made is below the horizon.
  'create table coordination_revisions (newest bigint not null, horizon bigint not null)',
  `insert into coordination_revisions
   select start, start from (select (extract(epoch from now()) * 1e6)::bigint as start) clock`,

  `create table coordination_leases (
    uid uuid primary key default gen_random_uuid(),
    namespace text collate "C" not null,
    name text collate "C" not null,
    labels jsonb not null,
    content jsonb not null,
    revision bigint not null,
    created_revision bigint not null,
    labels_revision bigint not null,
    created_at timestamptz not null default now(),
    deleted_at timestamptz
  )`,
  // No index has the revision, so that a renewal writes to none.
  'create unique index on coordination_leases (namespace, name) where deleted_at is null',
  'create index on coordination_leases (namespace)',
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
