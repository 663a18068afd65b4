import type { Knex } from 'knex';

/** A resource whose mode is off counts in no saving. Without a recommendation the figure stays null. */
const counted = (resource: string): string =>
  `case when ${resource}_mode = 'off' then 0 * savings_${resource} else savings_${resource} end`;

/** Each column of workload_totals, and what a workload adds to it. */
const SUMMED = ['cpu', 'memory'].flatMap((resource): [string, string][] => [
  [`savings_${resource}`, `counted_savings_${resource}`],
  [`increases_${resource}`, `greatest(0, -counted_savings_${resource})`],
  [`${resource}_requested`, `${resource}_requested`],
  [`${resource}_used`, `${resource}_used`],
  [
    `${resource}_recommended`,
    `case when ${resource}_mode = 'off' then ${resource}_requested else ${resource}_recommended end`,
  ],
]);
const each = (write: (column: string, value: string) => string): string =>
  SUMMED.map((summed) => write(...summed)).join(', ');
const COLUMNS = each((column) => column);
const TRAITS = 'cpu_mode, memory_mode, exclusion, phase, risk_flags';

const live = (table: string, sign: 1 | -1): string =>
  `select cluster, team, ${TRAITS}, ${sign} as sign, ${each((column, value) => `${value} as ${column}`)}
   from ${table} where deleted_at is null`;

/** Adds some rows of workloads, each with a sign. Changes that cancel out write nothing. */
const addUp = (changes: string): string => `
  insert into workload_totals as stored (cluster, team, workloads, ${COLUMNS})
  select * from (
    select cluster, team, sum(sign) as workloads, ${each((column) => `coalesce(sum(sign * ${column}::numeric), 0) as ${column}`)}
    from (${changes}) changes group by cluster, team
  ) sums
  where (workloads, ${COLUMNS}) <> (0, ${each(() => '0')})
  on conflict (cluster, team) do update
    set workloads = stored.workloads + excluded.workloads, ${each((column) => `${column} = stored.${column} + excluded.${column}`)};

  insert into workload_counts as stored
  select cluster, team, attribute, value, sum(sign)
  from (
    select cluster, team, ${TRAITS}, sum(sign) as sign
    from (${changes}) changes group by cluster, team, ${TRAITS} having sum(sign) <> 0
  ) alike, lateral (
    values ('cpu_mode', cpu_mode), ('memory_mode', memory_mode), ('exclusion', exclusion), ('phase', phase)
    union all select 'risk_flag', unnest(risk_flags)
  ) traits (attribute, value)
  group by cluster, team, attribute, value having sum(sign) <> 0
  on conflict (cluster, team, attribute, value) do update set workloads = stored.workloads + excluded.workloads;`;

const onEvent = (event: string, changes: string): string =>
  `create or replace function total_workloads_on_${event}() returns trigger language plpgsql as $$
   begin ${addUp(changes)} return null; end $$`;

const STATEMENTS = [
  // The hub now resolves the settings, and sizing_inputs keeps only what an agent sees. With sized_with unknown, no
  // recommendation of the earlier rules outlives the next run, which is due at once.
  `update workloads set sizing_inputs = sizing_inputs - 'settings', sized_with = null where deleted_at is null`,
  `alter table recommender_schedule add modes_revision integer not null default 0`,
  `update recommender_schedule set due_at = now(), failures_in_a_row = 0`,

  // The modes, settings, max_change_percent and may_be_excluded_by are the workload's resolved policy. needs_policy is
  // set on a row that is new or was reported anew. savings_cpu and savings_memory stay as the last run found them.
  `alter table workloads
    drop savings_total,
    add needs_policy boolean not null default true,
    add settings jsonb,
    add max_change_percent integer`,
  `alter table workloads
    add may_be_excluded_by text[],
    add exclusion text generated always as (case
      when cpu_mode = 'off' and memory_mode = 'off' then 'excluded'
      when may_be_excluded_by is not null then 'uncertain' else 'included' end) stored,
    add counted_savings_cpu numeric generated always as (${counted('cpu')}) stored,
    add counted_savings_memory numeric generated always as (${counted('memory')}) stored,
    add savings_total numeric generated always as (${counted('cpu')} + ${counted('memory')}) stored`,
  `create index on workloads (cluster) where needs_policy and deleted_at is null`,
  `create index on workloads ((coalesce(savings_total, '-Infinity')) desc, id) where deleted_at is null`,
  `create index on workloads ((coalesce(savings_total, 'Infinity')), id) where deleted_at is null`,

  `delete from workload_totals`,
  `delete from workload_counts`,
  `alter table workload_totals add increases_cpu numeric not null, add increases_memory numeric not null`,
  onEvent('insert', live('added', 1)),
  onEvent('update', `${live('added', 1)} union all ${live('removed', -1)}`),
  onEvent('delete', live('removed', -1)),
  `do $$ begin ${addUp(live('workloads', 1))} end $$`,

  // Set together with the audit entry, so an expired approval without it is yet to be noted.
  `alter table approvals add lapse_reason text`,
  `update approvals set lapse_reason = case when superseded_at is null then 'It expired before the agent applied it.'
     else 'A recommender run or another approval came first.' end
   where consumed_at is null and (superseded_at is not null or expires_at <= now())`,

  // The strategy of a profile that names none, on a hub that had data while another one was built in.
  `create table kept_strategy (singleton boolean primary key default true check (singleton), strategy text not null)`,
  `insert into kept_strategy (strategy)
   select 'percentile' where exists (select from clusters) or exists (select from settings_versions)`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
