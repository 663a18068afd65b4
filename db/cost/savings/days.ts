// Finds the days that are due and stores their results. The columns are explained in the migration that made them.
import type { PodSamples, RealizedDay } from '../../../modules/cost/domain/savings/day.ts';
import type { TimeRange } from '../../../platform/domain/time-range.ts';
import { DAY, formatTime } from '../../../platform/domain/time.ts';
import type { Db, Transaction } from '../../database.ts';
import { eachFigure, figureColumns, seconds } from './figures.ts';

export interface Horizon {
  /** The start of the hour that is under way. */
  hour: number;
  /** The days before this are ready for their second reading. */
  finalBefore: number;
}

export interface DueWorkload {
  id: string;
  revision: number;
  team: string;
  /** When it was deleted. */
  endedAt: number | null;
  /** From the earlier readings of that day. */
  podSamples: PodSamples | null;
}

export interface DayResult extends RealizedDay, Omit<DueWorkload, 'podSamples'> {
  podSamples: PodSamples;
  /** The first hour of the day with a change in force. */
  since?: number;
}

const NEXT_DAY = `case
  when final_through < to_timestamp(:finalBefore) then final_through
  when due_from < to_timestamp(:hour) then date_trunc('day', due_from, 'UTC') end`;

/** The earliest day that is due for any workload of the cluster. */
export async function findDueDay(db: Db, cluster: string, horizon: Horizon): Promise<number | undefined> {
  const { day } = await db('realized_workloads')
    .where({ cluster })
    .first<{ day: number | null }>(db.raw(`${seconds(`min(${NEXT_DAY})`)} as day`, { ...horizon }));
  return day ?? undefined;
}

/** By id, so that a batch spans few namespaces. */
export async function listDueWorkloads(
  db: Db,
  due: Horizon & { cluster: string; day: number; limit: number },
): Promise<DueWorkload[]> {
  const { rows } = await db.raw<{ rows: DueWorkload[] }>(
    `select r.id, revision, coalesce(w.team, r.team) as team, d.pod_samples as "podSamples",
       ${seconds('case when w.id is null then ended_at else w.deleted_at end')} as "endedAt"
     from (
       select * from realized_workloads where cluster = :cluster and ${NEXT_DAY} = to_timestamp(:day)
       order by id limit :limit
     ) r
     left join workloads w on w.id = r.id
     left join realized_days d on d.workload_id = r.id and d.day = to_timestamp(:day)`,
    { ...due },
  );
  return rows;
}

/** From each workload's latest recommendation by that time, or else its first. */
export async function readRecommendedReplicas(db: Db, ids: string[], time: number): Promise<Map<string, number>> {
  const { rows } = await db.raw<{ rows: { id: string; replicas: number | null }[] }>(
    `select wanted.id, (body ->> 'averageReplicas')::float8 as replicas
     from unnest(:ids::text[]) as wanted (id), lateral (
       select body from recommendations where workload_id = wanted.id
       order by case when generated_at <= to_timestamp(:time) then generated_at end desc nulls last, generated_at
       limit 1
     ) chosen`,
    { ids, time },
  );
  return new Map(rows.flatMap(({ id, replicas }) => (replicas === null ? [] : [[id, replicas]])));
}

export async function awaitsFirstRun(db: Db, cluster: string): Promise<boolean> {
  const schedule = db('recommender_schedule').where({ cluster, last_finished_at: null });
  return (await schedule.first<unknown>('cluster')) !== undefined;
}

// Totals move by the new figures less the old. They are numeric, so that however often that happens, it cancels exactly.
const STORE = `
  with result as (
    select * from json_to_recordset(:results::json) as result (
      id text, team text, "endedAt" float8, since float8, "cpuCores" float8, "memoryBytes" float8)
  ), fresh as (
    select * from json_populate_recordset(null::realized_days, :days::json)
  ), stale as (
    select * from realized_days where day = to_timestamp(:from) and workload_id = any(:ids::text[])
  ), difference as (
    select 1 as sign, * from fresh union all select -1, * from stale
  ), removed as (
    delete from realized_days where day = to_timestamp(:from)
      and workload_id in (select workload_id from stale except select workload_id from fresh)
  ), written as (
    insert into realized_days select * from fresh
    on conflict (workload_id, day) do update set ${eachFigure((column) => `${column} = excluded.${column}`)},
      pod_samples = excluded.pod_samples, cpu_cores = excluded.cpu_cores, memory_bytes = excluded.memory_bytes
  ), hours as (
    update realized_hours set cpu_cores = cpu_cores + moved.cores, memory_bytes = memory_bytes + moved.bytes
    from (
      select nth, sum(sign * cores::numeric) as cores, sum(sign * bytes::numeric) as bytes
      from difference, unnest(cpu_cores, memory_bytes) with ordinality as released (cores, bytes, nth) group by nth
    ) moved
    where cluster = :cluster and hour = to_timestamp(:from) + (nth - 1) * interval '1 hour'
  )
  update realized_workloads w set
    team = result.team,
    ended_at = to_timestamp("endedAt"),
    revision = revision + 1,
    due_from = greatest(due_from, to_timestamp(:to)),
    computed_through = greatest(computed_through, to_timestamp(:to)),
    final_through = to_timestamp(:finalThrough),
    since = case when w.since < to_timestamp(:from) then w.since else to_timestamp(result.since) end,
    total_cpu_usd = total_cpu_usd + coalesce(moved.cpu_usd, 0),
    total_memory_usd = total_memory_usd + coalesce(moved.memory_usd, 0),
    cpu_cores = case when computed_through > to_timestamp(:to) then cpu_cores else "cpuCores" end,
    memory_bytes = case when computed_through > to_timestamp(:to) then memory_bytes else "memoryBytes" end
  from result left join (
    select workload_id, sum(sign * cpu_usd::numeric) as cpu_usd, sum(sign * memory_usd::numeric) as memory_usd
    from difference group by workload_id
  ) moved on moved.workload_id = result.id
  where w.id = result.id and w.id = any(:ids::text[])`;

/** A result is dropped if an event for its workload came in meanwhile. That workload is then still due. */
export async function storeDay(
  tx: Transaction,
  { cluster, from, to, isFinal }: TimeRange & { cluster: string; isFinal: boolean },
  results: readonly DayResult[],
): Promise<void> {
  const locked = await tx('realized_workloads')
    .whereRaw('id = any(?::text[])', [results.map(({ id }) => id)])
    .orderBy('id')
    .forNoKeyUpdate()
    .select<{ id: string; revision: number }[]>('id', 'revision');
  const revisions = new Map(locked.map(({ id, revision }) => [id, revision]));
  const current = results.filter(({ id, revision }) => revisions.get(id) === revision);
  const days = current.filter(({ figures }) => figures.workloadHours > 0).map((result) => toDayRow(result, from));
  await tx.raw(STORE, {
    cluster,
    from,
    to,
    finalThrough: isFinal ? from + DAY : from,
    ids: current.map(({ id }) => id),
    days: JSON.stringify(days),
    results: JSON.stringify(
      current.map(({ id, team, endedAt, since, released }) => ({ id, team, endedAt, since, ...released.at(-1) })),
    ),
  });
}

function toDayRow({ id, figures, podSamples, released }: DayResult, day: number): Record<string, unknown> {
  return {
    workload_id: id,
    day: formatTime(day),
    ...figureColumns(figures),
    pod_samples: podSamples,
    cpu_cores: released.map(({ cpuCores }) => cpuCores),
    memory_bytes: released.map(({ memoryBytes }) => memoryBytes),
  };
}
