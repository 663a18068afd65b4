import type { WorkloadRecommendation } from '../../generated/models.ts';
import { withoutExplanations } from '../../modules/rightsizing/domain/sizing/recommend.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import { DAY } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { readPage, type Page, type PageRequest, type SortKey } from '../paging.ts';
import { fromNow, whereDuring, whereSet } from '../sql.ts';
import { adviceIn, withRecommendation, type AdviceRow } from './workloads.ts';

/** After this, only the last run of each day is kept. */
const EVERY_RUN_KEPT_FOR = 7 * DAY;

const BY_WORKLOAD = ['namespace', 'kind', 'name'].map((expression): SortKey => ({ expression, direction: 'asc' }));

export async function listLatest(
  db: Db,
  scope: Scope,
  filter: { cluster: string; namespace?: string },
  page: PageRequest,
): Promise<Page<WorkloadRecommendation>> {
  const query = withRecommendation(whereSet(liveWorkloads(db, scope), filter)).whereNotNull('recommendation_id');
  const rows = await readPage<AdviceRow>(query, BY_WORKLOAD, page);
  return { ...rows, items: rows.items.flatMap((row) => adviceIn(row) ?? []).map(withoutExplanations) };
}

/** Newest first. */
export async function listHistory(
  db: Db,
  scope: Scope,
  filter: Partial<TimeRange> & { workloadId: string; limit: number },
): Promise<WorkloadRecommendation[]> {
  const query = liveWorkloads(db, scope).join('recommendations', 'workload_id', 'workloads.id');
  const rows = await whereDuring(query, 'generated_at', filter)
    .where('workloads.id', filter.workloadId)
    .orderBy([
      { column: 'generated_at', order: 'desc' },
      { column: 'recommendations.id', order: 'desc' },
    ])
    .limit(filter.limit)
    .select<{ body: WorkloadRecommendation }[]>('body');
  return rows.map(({ body }) => withoutExplanations(body));
}

/** A live workload's latest recommendation is kept however old it is. */
export async function thinHistory(db: Db, cluster: string, retention: number): Promise<void> {
  await db.raw(
    `delete from recommendations where id in (
       select id from (
         select r.id, r.generated_at, r.id = w.recommendation_id as is_latest,
           row_number() over (partition by w.id, (r.generated_at at time zone 'UTC')::date order by r.generated_at desc) as nth
         from workloads w join recommendations r on r.workload_id = w.id
         where w.cluster = :cluster and r.generated_at < :everyRun
       ) old
       where is_latest is not true and (nth > 1 or generated_at < :daily)
     )`,
    { cluster, everyRun: fromNow(db, -Math.min(EVERY_RUN_KEPT_FOR, retention)), daily: fromNow(db, -retention) },
  );
}
