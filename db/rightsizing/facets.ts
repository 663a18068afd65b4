import type { Scope } from '../../domain/access/caller.ts';
import type { FacetCount, WorkloadFacets } from '../../generated/models.ts';
import type { Db } from '../database.ts';
import { countWorkloads, matchingWorkloads, type WorkloadFilter } from './workloads.ts';

/** The SQL for the values that a workload has for each filter. It counts once under each of them. */
const VALUES = {
  cluster: 'cluster',
  namespace: 'namespace',
  kind: 'kind',
  mode: 'unnest(array[cpu_mode, nullif(memory_mode, cpu_mode)])',
  riskFlag: 'unnest(risk_flags)',
  gpu: 'gpu_status',
  team: 'team',
} satisfies Partial<Record<keyof WorkloadFilter, string>>;

export async function countFacets(db: Db, scope: Scope, filter: WorkloadFilter): Promise<WorkloadFacets> {
  const facet = async (name: keyof typeof VALUES): Promise<FacetCount[]> => {
    const matches = matchingWorkloads(db, scope, { ...filter, [name]: undefined });
    const rows = await db
      .from(matches.select(db.raw(`${VALUES[name]} as value`)).as('matches'))
      .whereNotNull('value')
      .groupBy('value')
      .orderByRaw('value collate "C"')
      .select<{ value: string; count: number }[]>('value', db.raw('count(*)::int'));
    return rows;
  };
  return {
    total: await countWorkloads(db, scope, filter),
    clusters: await facet('cluster'),
    namespaces: await facet('namespace'),
    kinds: await facet('kind'),
    modes: await facet('mode'),
    riskFlags: await facet('riskFlag'),
    gpu: await facet('gpu'),
    teams: await facet('team'),
  };
}
