import type { RunTotal } from '../../modules/rightsizing/domain/sizing/trend.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { scoped, whereDuring, whereSet, type Query } from '../sql.ts';

/** Notes each team's savings in the cluster as they stand. A team that had some and now has no workloads gets a zero. */
export async function recordRunTotals(tx: Transaction, cluster: string): Promise<void> {
  await tx.raw(
    `insert into run_totals (cluster, team, time, savings_cpu, savings_memory)
     select :cluster, team, statement_timestamp(), coalesce(sum(savings_cpu), 0), coalesce(sum(savings_memory), 0)
     from (
       select team, counted_savings_cpu as savings_cpu, counted_savings_memory as savings_memory
       from workloads where cluster = :cluster and deleted_at is null
       union all
       select team, 0, 0 from run_totals
       where cluster = :cluster and (savings_cpu, savings_memory) <> (0, 0)
         and time = (select max(time) from run_totals where cluster = :cluster)
     ) parts
     group by team
     on conflict (cluster, team, time) do update
       set savings_cpu = excluded.savings_cpu, savings_memory = excluded.savings_memory`,
    { cluster },
  );
}

/** Oldest first: the last total of each cluster and team before the range, then those within it. */
export async function listRunTotals(
  db: Db,
  scope: Scope,
  filter: TimeRange & { cluster?: string[]; team?: string[] },
): Promise<RunTotal[]> {
  const totals = (): Query =>
    whereSet(scoped(db, 'run_totals', scope, { cluster: 'cluster', team: 'team' }), {
      cluster: filter.cluster,
      team: filter.team,
    }).select(
      'cluster',
      'team',
      db.raw('extract(epoch from time)::float8 as time, savings_cpu::float8 as cpu, savings_memory::float8 as memory'),
    );
  const opening = whereDuring(totals(), 'time', { to: filter.from })
    .distinctOn('cluster', 'team')
    .orderByRaw('cluster, team, time desc');
  const during = whereDuring(totals(), 'time', filter).orderBy('time');
  return [...((await opening) as RunTotal[]), ...((await during) as RunTotal[])];
}

/** For the sample's generated past. */
export async function insertRunTotals(db: Db, totals: readonly RunTotal[]): Promise<void> {
  const rows = totals.map(({ cluster, team, time, cpu, memory }) => ({
    cluster,
    team,
    time: toDate(time),
    savings_cpu: cpu,
    savings_memory: memory,
  }));
  if (rows.length > 0) await db('run_totals').insert(rows).onConflict().ignore();
}
