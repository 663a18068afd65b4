import type { Knex } from 'knex';

const STATEMENTS = [
  `create table teams (
    id text collate "C" primary key check (id <> 'unassigned'),
    display_name text,
    description text,
    namespaces text[] not null default '{}',
    namespace_labels jsonb not null default '{}',
    clusters text[] not null default '{}',
    owner_values text[] not null default '{}',
    created_by text,
    version integer not null default 1,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now(),
    updated_by jsonb not null,
    deleted_at timestamptz
  )`,

  // Set on a workload that is new or has new labels, so that finding nothing to do is a look into an empty index.
  `alter table workloads add needs_team boolean not null default true`,
  `create index on workloads (cluster) where needs_team`,

  `create index on workloads (team, cluster) where deleted_at is null`,
  `create index on events (team, time, position)`,
  `create index on config_changes (team, position) where team is not null`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
