import type { Knex } from 'knex';

const STATEMENTS = [
  // What a team's workloads in a cluster requested and used, in cores and bytes, from one run until the next. The latest
  // period ends in the future, when its figures become too old to count.
  `create table workload_periods (
    cluster text collate "C" not null references clusters,
    team text collate "C" not null,
    started_at timestamptz not null,
    ended_at timestamptz not null check (ended_at >= started_at),
    cpu_requested double precision not null,
    cpu_used double precision not null,
    memory_requested double precision not null,
    memory_used double precision not null,
    cpu_rate double precision not null,
    memory_rate double precision not null
  )`,
  `create index on workload_periods (started_at)`,
  `create index on workload_periods (cluster, ended_at)`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
