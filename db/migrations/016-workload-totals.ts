import type { Knex } from 'knex';

const SUMMED = [
  'savings_cpu',
  'savings_memory',
  'cpu_requested',
  'cpu_used',
  'cpu_recommended',
  'memory_requested',
  'memory_used',
  'memory_recommended',
];
const each = (write: (column: string) => string): string => SUMMED.map(write).join(', ');

const live = (table: string, sign: 1 | -1): string =>
  `select cluster, team, cpu_mode, memory_mode, phase, risk_flags, ${sign} as sign, ${SUMMED.join(', ')}
   from ${table} where deleted_at is null`;

/** Adds some rows of workloads, each with a sign. Changes that cancel out write nothing. */
const addUp = (changes: string): string => `
  insert into workload_totals as stored
  select * from (
    select cluster, team, sum(sign) as workloads, ${each((column) => `coalesce(sum(sign * ${column}::numeric), 0) as ${column}`)}
    from (${changes}) changes group by cluster, team
  ) sums
  where (workloads, ${SUMMED.join(', ')}) <> (0, ${each(() => '0')})
  on conflict (cluster, team) do update
    set workloads = stored.workloads + excluded.workloads, ${each((column) => `${column} = stored.${column} + excluded.${column}`)};

  insert into workload_counts as stored
  select cluster, team, attribute, value, sum(sign)
  from (
    select cluster, team, cpu_mode, memory_mode, phase, risk_flags, sum(sign) as sign
    from (${changes}) changes group by 1, 2, 3, 4, 5, 6 having sum(sign) <> 0
  ) alike, lateral (
    values ('cpu_mode', cpu_mode), ('memory_mode', memory_mode), ('phase', phase)
    union all select 'risk_flag', unnest(risk_flags)
  ) traits (attribute, value)
  group by cluster, team, attribute, value having sum(sign) <> 0
  on conflict (cluster, team, attribute, value) do update set workloads = stored.workloads + excluded.workloads;`;

const trigger = (event: string, tables: string, changes: string): string[] => [
  `create function total_workloads_on_${event}() returns trigger language plpgsql as $$
   begin ${addUp(changes)} return null; end $$`,
  `create trigger total_on_${event} after ${event} on workloads referencing ${tables}
   for each statement execute function total_workloads_on_${event}()`,
];

const STATEMENTS = [
  // What the live workloads of each cluster and team add up to. Triggers keep both tables, in the statement that
  // changes the rows, whichever code or release sends it. Sums are exact, so that no rounding error builds up. Writers
  // of a cluster's workloads already take turns, so they never wait here. A count may be zero.
  `create table workload_totals (
    cluster text collate "C" not null,
    team text collate "C" not null,
    workloads integer not null,
    ${each((column) => `${column} numeric not null`)},
    primary key (cluster, team)
  )`,
  `create table workload_counts (
    cluster text collate "C" not null,
    team text collate "C" not null,
    attribute text collate "C" not null,
    value text collate "C" not null,
    workloads integer not null,
    primary key (cluster, team, attribute, value)
  )`,
  // Creating a trigger keeps writers out until the commit, so the first count below misses nothing.
  ...trigger('insert', 'new table as added', live('added', 1)),
  ...trigger(
    'update',
    'old table as removed new table as added',
    `${live('added', 1)} union all ${live('removed', -1)}`,
  ),
  ...trigger('delete', 'old table as removed', live('removed', -1)),
  `do $$ begin ${addUp(live('workloads', 1))} end $$`,

  // The other orders of the list. Names have few ties, so one index serves both directions.
  `create index on workloads ((coalesce(savings_total, 'Infinity')), id) where deleted_at is null`,
  `create index on workloads ((coalesce(confidence, '-Infinity')) desc, id) where deleted_at is null`,
  `create index on workloads ((coalesce(confidence, 'Infinity')), id) where deleted_at is null`,
  `create index on workloads (name, id) where deleted_at is null`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
