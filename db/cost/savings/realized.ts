// Reads the stored results.
import type { RealizedStep, ReleasedRequests } from '../../../generated/models.ts';
import { bucketStart } from '../../../modules/cost/domain/savings/ranges.ts';
import type { BucketFigures, ClusterTotal } from '../../../modules/cost/domain/savings/series.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { GIB } from '../../../platform/domain/quantity.ts';
import type { TimeRange } from '../../../platform/domain/time-range.ts';
import { alignDown, DAY } from '../../../platform/domain/time.ts';
import type { Db } from '../../database.ts';
import { scoped, whereDuring, whereSet, type Query } from '../../sql.ts';
import { eachFigure, seconds } from './figures.ts';

export interface RealizedFilter {
  cluster?: readonly string[];
  namespace?: readonly string[];
  team?: readonly string[];
  id?: string;
}

/** As `w`, each with the team that owns it today. */
function changedWorkloads(db: Db, scope: Scope, filter: RealizedFilter): Query {
  const withTeams = db('realized_workloads as r')
    .leftJoin('workloads', 'workloads.id', 'r.id')
    .select('r.*', db.raw('coalesce(workloads.team, r.team) as owner'));
  const query = scoped(db, 'w', scope, { cluster: 'cluster', team: 'owner' });
  query.from(withTeams.as('w'));
  const { cluster, namespace, team, id } = filter;
  return whereSet(query, { 'w.cluster': cluster, 'w.namespace': namespace, 'w.owner': team, 'w.id': id });
}

/** Deleted workloads count, and so do those known from their events alone. */
export async function hasEverSeenWorkload(db: Db, scope: Scope, id: string): Promise<boolean> {
  const has = async (query: Query): Promise<boolean> => (await query.first<unknown>('id')) !== undefined;
  const listed = scoped(db, 'workloads', scope, { cluster: 'cluster', team: 'team' });
  return (await has(whereSet(listed, { id }))) || has(changedWorkloads(db, scope, { id }));
}

export function listClusterTotals(db: Db, scope: Scope, filter: RealizedFilter): Promise<ClusterTotal[]> {
  return changedWorkloads(db, scope, filter)
    .join('clusters', 'clusters.name', 'w.cluster')
    .groupBy('w.cluster', 'clusters.deleted_at')
    .select<ClusterTotal[]>(
      db.raw(`w.cluster, clusters.deleted_at is null as "isLive", ${seconds('min(since)')} as since,
        ${seconds('min(due_from)')} as "dueFrom", ${seconds('max(computed_through)')} as "computedThrough",
        sum(total_cpu_usd)::float8 as "cpuUSD", sum(total_memory_usd)::float8 as "memoryUSD",
        sum(cpu_cores) as "cpuCores", sum(memory_bytes) as "memoryBytes"`),
    );
}

// A month that is rolled up is only taken apart where its own sums will not do.
const DAYS_AND_MONTHS = `(
  select workload_id, day, ${eachFigure()} from realized_days
  where day >= to_timestamp(:from) and day < to_timestamp(:to)
  union all
  select workload_id, month, ${eachFigure()} from realized_months
  where month >= to_timestamp(:wholeFrom) and month < to_timestamp(:wholeTo)
  union all
  select workload_id, d.* from realized_months, unnest(days) d
  where month >= to_timestamp(:firstMonth) and month < to_timestamp(:to)
    and (month < to_timestamp(:wholeFrom) or month >= to_timestamp(:wholeTo))
    and day >= to_timestamp(:from) and day < to_timestamp(:to)
) as f`;

/** The range is in whole days. */
export function sumFigures(
  db: Db,
  scope: Scope,
  filter: RealizedFilter,
  { from, to, step }: TimeRange & { step: RealizedStep },
): Promise<BucketFigures[]> {
  const wholeFrom = bucketStart(from - 1, 'month', 1);
  const wholeTo = step === 'month' ? bucketStart(to, 'month') : wholeFrom;
  const bounds = { from, to, wholeFrom, wholeTo, firstMonth: bucketStart(from, 'month') };
  const sums = eachFigure((column, field) => `sum(f.${column})::float8 as "${field}"`);
  const byDay = changedWorkloads(db, scope, filter)
    .joinRaw(`join ${DAYS_AND_MONTHS} on f.workload_id = w.id`, bounds)
    .groupBy('w.cluster', 'f.day')
    .select(db.raw(`w.cluster, f.day, ${sums}`));
  // In two steps, since finding the bucket of every single row would take most of the time.
  return db
    .from(byDay.as('days'))
    .groupByRaw('1, 2')
    .select<BucketFigures[]>(
      db.raw(`cluster, ${seconds(`date_trunc(?, day, 'UTC')`)} as time`, [step]),
      db.raw(eachFigure((_, field) => `sum("${field}") as "${field}"`)),
    );
}

/** USD in the hours of a day that began before `time`. Zero once that day is rolled up. */
export async function sumEarlierHours(db: Db, scope: Scope, time: number): Promise<number> {
  const { usd } = await changedWorkloads(db, scope, {})
    .joinRaw('join realized_days d on d.workload_id = w.id and d.day = to_timestamp(?)', [alignDown(time, DAY)])
    .joinRaw('cross join unnest(d.cpu_cores, d.memory_bytes) with ordinality as released (cores, bytes, nth)')
    .joinRaw(`join realized_hours h on h.cluster = w.cluster and h.hour = d.day + (nth - 1) * interval '1 hour'`)
    .whereRaw('h.hour < to_timestamp(?)', [time])
    .first<{ usd: number }>(db.raw(`coalesce(sum(cores * cpu_rate + bytes / ${GIB} * memory_rate), 0) as usd`));
  return usd;
}

export function listReleasedHours(
  db: Db,
  scope: Scope,
  cluster: string,
  range: TimeRange,
): Promise<(ReleasedRequests & { time: number })[]> {
  return whereDuring(scoped(db, 'realized_hours', scope, { cluster: 'cluster' }), 'hour', range)
    .where({ cluster })
    .select<(ReleasedRequests & { time: number })[]>(
      db.raw(`${seconds('hour')} as time, cpu_cores::float8 as "cpuCores", memory_bytes::float8 as "memoryBytes"`),
    );
}
