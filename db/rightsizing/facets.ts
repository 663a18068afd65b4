// Each facet is counted under all filters but its own. One pass over the rows does for all of them: a row that passes
// every filter counts in each facet, and a row that misses just one counts in that one.
import type { FacetCount, WorkloadFacets } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { groupBy } from '../../platform/domain/collections.ts';
import type { Db } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { expectFewRows } from '../sql.ts';
import { facetConditions, whereBeyondFacets, type Facet, type WorkloadFilter } from './workload-filter.ts';

/** The columns within each set go together, so each has few groups. In a group, those of the other set are null. */
const PLACE = 'cluster, namespace, team';
const TRAITS = 'kind, cpu_mode, memory_mode, exclusion, risk_flags, gpu_status';

const COUNTS = `
  select facet, value, sum(count)::int as count
  from (
    select missed, ${PLACE}, ${TRAITS}, count(*) from :candidates as candidates
    group by missed, grouping sets ((${PLACE}), (${TRAITS}))
  ) groups, lateral (
    values ('cluster', cluster), ('namespace', namespace), ('team', team), ('kind', kind), ('gpu', gpu_status),
      ('mode', cpu_mode), ('mode', nullif(memory_mode, cpu_mode)), ('exclusion', exclusion), ('total', left(kind, 0))
    union all select 'riskFlag', unnest(risk_flags)
  ) facets (facet, value)
  where value is not null and (missed is null or missed = facet)
  group by facet, value
  order by value collate "C"`;

export async function countFacets(db: Db, scope: Scope, filter: WorkloadFilter): Promise<WorkloadFacets> {
  const conditions = facetConditions(db, filter);
  const missed = conditions.reduce(
    (otherwise, { facet, holds }) =>
      db.raw('case when (?) is not true then ?::text else ? end', [holds, facet, otherwise]),
    db.raw('null::text'),
  );
  const candidates = whereBeyondFacets(liveWorkloads(db, scope), filter)
    .select(db.raw(`? as missed, ${PLACE}, ${TRAITS}`, [missed]))
    .where((missesAtMostOne) => {
      for (const spared of conditions) {
        const others = conditions.filter((condition) => condition !== spared);
        missesAtMostOne.orWhere((all) => {
          all.whereRaw('true');
          for (const { holds } of others) all.where(holds);
        });
      }
    });
  if (filter.q) await expectFewRows(db);
  const { rows } = await db.raw<{ rows: (FacetCount & { facet: Facet | 'total' })[] }>(COUNTS, { candidates });

  const byFacet = groupBy(rows, ({ facet }) => facet);
  const countsOf = (facet: Facet): FacetCount[] =>
    byFacet.get(facet)?.map(({ value, count }) => ({ value, count })) ?? [];
  return {
    total: byFacet.get('total')?.[0]?.count ?? 0,
    clusters: countsOf('cluster'),
    namespaces: countsOf('namespace'),
    kinds: countsOf('kind'),
    modes: countsOf('mode'),
    exclusions: countsOf('exclusion'),
    riskFlags: countsOf('riskFlag'),
    gpu: countsOf('gpu'),
    teams: countsOf('team'),
  };
}
