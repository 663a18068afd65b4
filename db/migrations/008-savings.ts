import type { Knex } from 'knex';

const FIGURES = `
    cpu_usd double precision,
    memory_usd double precision,
    cpu_core_hours double precision,
    memory_byte_hours double precision,
    workload_hours integer,
    from_recommendations integer,
    without_replicas integer,
    default_pricing integer`;

const TABLES = [
  `alter table agents add capacity_reported_at timestamptz`,
  `update agents set capacity_reported_at = last_report_at where capacity is not null`,

  // One row for each workload that was ever changed. It outlives the row in workloads, and may come without one, so
  // team and ended_at are the last that were seen there.
  //   due_from          the hours from here on are yet to be computed, or to be computed again
  //   computed_through  the furthest that it has got
  //   final_through     the days before this have had their second reading
  //   sealed_through    the days before this are rolled up, and no longer change
  //   revision          rises with every event, so that a computation can tell that it is out of date
  `create table realized_workloads (
    id text collate "C" primary key,
    cluster text collate "C" not null references clusters,
    namespace text collate "C" not null,
    team text collate "C" not null default 'unassigned',
    ended_at timestamptz,
    due_from timestamptz not null,
    computed_through timestamptz not null,
    final_through timestamptz not null,
    sealed_through timestamptz not null default 'epoch',
    revision integer not null default 0,
    reopened_at timestamptz,
    since timestamptz,
    total_cpu_usd numeric not null default 0,
    total_memory_usd numeric not null default 0,
    cpu_cores double precision not null default 0,
    memory_bytes double precision not null default 0
  )`,
  `create index on realized_workloads (cluster, id)`,

  // What an event did to the requests of one pod, in millicores and bytes given up.
  `create table realized_changes (
    workload_id text collate "C" not null references realized_workloads,
    id uuid not null,
    time timestamptz not null,
    cpu double precision not null,
    memory double precision not null,
    resets text[] not null,
    primary key (workload_id, id)
  )`,
  `create index on realized_changes (time)`,

  // A row for each run whose rates differ from those of the run before.
  `create table run_rates (
    cluster text collate "C" not null references clusters,
    time timestamptz not null,
    cpu_rate double precision not null,
    memory_rate double precision not null,
    primary key (cluster, time)
  )`,

  // The rates that an hour was first priced at, and what all of the cluster's workloads had released in it.
  `create table realized_hours (
    cluster text collate "C" not null references clusters,
    hour timestamptz not null,
    cpu_rate double precision not null,
    memory_rate double precision not null,
    cpu_cores numeric not null default 0,
    memory_bytes numeric not null default 0,
    primary key (cluster, hour)
  )`,

  // The arrays have an entry for each hour.
  `create table realized_days (
    workload_id text collate "C" not null references realized_workloads,
    day timestamptz not null, ${FIGURES},
    pod_samples integer[] not null,
    cpu_cores double precision[] not null,
    memory_bytes double precision[] not null,
    primary key (workload_id, day)
  )`,
  `create index on realized_days (day)`,

  `create type realized_day as (day timestamptz, ${FIGURES})`,
  `create table realized_months (
    workload_id text collate "C" not null references realized_workloads,
    month timestamptz not null, ${FIGURES},
    days realized_day[] not null,
    primary key (workload_id, month)
  )`,
  `create index on realized_months (month)`,

  // Counted apart from the events, which expire. An empty workload_id stands for the whole cluster.
  `create table action_counts (
    workload_id text collate "C" not null,
    cluster text collate "C" not null references clusters,
    type text not null,
    strategy text not null,
    resource text not null,
    reason text not null,
    count bigint not null,
    counted_at timestamptz not null default now(),
    primary key (workload_id, cluster, type, strategy, resource, reason)
  )`,
];

/** A quantity as millicores or bytes. Null if it is absent or beyond any real amount. */
const amount = (side: string, resource: 'cpu' | 'memory'): string => `(
  select amount from (
    select ceil(part[1]::numeric * ${resource === 'cpu' ? 1000 : 1} * case part[2]
      when 'm' then 0.001 when 'k' then 1e3 when 'M' then 1e6 when 'G' then 1e9 when 'T' then 1e12
      when 'Ki' then 1024 when 'Mi' then 1048576 when 'Gi' then 1073741824 when 'Ti' then 1099511627776 else 1 end
    ) as amount
    from regexp_match(container #>> '{${side},requests,${resource}}', '^([0-9.]{1,62})([A-Za-z]*)$') part
  ) parsed where amount < 9007199254740992)`;

const givenUp = (resource: 'cpu' | 'memory'): string => `coalesce((
  select sum(${amount('from', resource)} - ${amount('to', resource)})
  from json_array_elements(body -> 'containers') container where type <> 'released'), 0)`;

const COUNTS = `type in ('applied', 'released')
  or type = 'rolled_back' and body #>> '{details,completed}' is distinct from 'false'`;

const FROM_WHAT_IS_STORED = [
  `insert into realized_workloads (id, cluster, namespace, due_from, computed_through, final_through)
   select workload_id, cluster, namespace, first, first, date_trunc('day', first, 'UTC')
   from (
     select workload_id, cluster, namespace,
       date_trunc('hour', greatest(least(min(time), now()), now() - interval '9600 hours'), 'UTC') as first
     from events where ${COUNTS} group by 1, 2, 3
   ) changed`,

  `insert into realized_changes (workload_id, id, time, cpu, memory, resets)
   select workload_id, id, time, ${givenUp('cpu')}, ${givenUp('memory')},
     case when type <> 'released' then '{}'
       else coalesce(nullif(array(select json_array_elements_text(body -> 'resources')), '{}'), '{cpu,memory}') end
   from events where ${COUNTS}`,

  `insert into run_rates (cluster, time, cpu_rate, memory_rate)
   select cluster, generated_at,
     (body #>> '{pricing,cpuCoreHourUSD}')::float8, (body #>> '{pricing,memoryGiBHourUSD}')::float8
   from recommendations join (
     select distinct on (cluster, generated_at) cluster, r.id
     from recommendations r join workloads w on w.id = r.workload_id
   ) one_of_each_run using (id)
   where body -> 'pricing' is not null`,

  `insert into action_counts (workload_id, cluster, type, strategy, resource, reason, count)
   select counted_for, cluster, type, coalesce(body ->> 'strategy', ''), coalesce(resource, ''),
     left(body ->> 'reason', 64), count(*)
   from events
     cross join unnest(array[workload_id, '']) counted_for
     left join lateral (select distinct json_array_elements_text(body -> 'resources') as resource) listed on true
   group by 1, 2, 3, 4, 5, 6`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of [...TABLES, ...FROM_WHAT_IS_STORED]) await db.raw(statement);
}
