import type { Knex } from 'knex';

const STATEMENTS: string[] = [
  `create table price_lists (
    name text collate "C" primary key,
    content json,
    fetched_at timestamptz,
    tried_at timestamptz not null,
    error text
  )`,

  `create table cluster_prices (
    cluster text collate "C" primary key references clusters,
    binding jsonb,
    read_at timestamptz,
    nodes json not null default '[]',
    sources json not null default '[]',
    rates json,
    run_grade integer,
    run_rates json,
    run_rates_at timestamptz
  )`,
  // The clusters that exist have had their runs, so their first prices must queue another.
  `insert into cluster_prices (cluster, run_grade) select name, 0 from clusters where deleted_at is null`,

  `create table node_cost_hours (
    cluster text collate "C" not null references clusters,
    hour timestamptz not null,
    hourly_usd float8 not null,
    samples integer not null,
    primary key (cluster, hour)
  )`,
  `create index on node_cost_hours (hour)`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
