import type { Knex } from 'knex';
import type { Exclusion, GPUFilter, Mode, RiskFlag, WorkloadKind } from '../../generated/models.ts';
import type { Db } from '../database.ts';
import type { Query } from '../sql.ts';

export interface WorkloadFilter {
  cluster?: string[];
  namespace?: string[];
  kind?: WorkloadKind[];
  mode?: Mode[];
  exclusion?: Exclusion[];
  riskFlag?: RiskFlag[];
  gpu?: GPUFilter[];
  team?: string[];
  minSavings?: number;
  q?: string;
}

/** The filters that take a list, of which a workload must have any value. */
export type Facet = Exclude<keyof WorkloadFilter, 'minSavings' | 'q'>;

const HAS_ANY: Record<Facet, string> = {
  cluster: 'cluster = any(?::text[])',
  namespace: 'namespace = any(?::text[])',
  kind: 'kind = any(?::text[])',
  mode: 'array[cpu_mode, memory_mode] && ?::text[]',
  exclusion: 'exclusion = any(?::text[])',
  riskFlag: 'risk_flags && ?::text[]',
  gpu: 'gpu_status = any(?::text[])',
  team: 'team = any(?::text[])',
};

/** Of the facets that are set. */
export function facetConditions(db: Db, filter: WorkloadFilter): { facet: Facet; holds: Knex.Raw }[] {
  return (Object.keys(HAS_ANY) as Facet[]).flatMap((facet) => {
    const values = filter[facet];
    if (!values) return [];
    const isAnyGpu = facet === 'gpu' && filter.gpu?.includes('any');
    return { facet, holds: isAnyGpu ? db.raw('gpu_status is not null') : db.raw(HAS_ANY[facet], [values]) };
  });
}

export function whereBeyondFacets(workloads: Query, { minSavings, q }: WorkloadFilter): Query {
  if (minSavings !== undefined) workloads.where('savings_total', '>=', minSavings);
  if (q) {
    workloads.whereRaw(
      '(strpos(lower(namespace), lower(:q collate "C")) > 0 or strpos(lower(name), lower(:q collate "C")) > 0)',
      { q },
    );
  }
  return workloads;
}

/** Whether the stored totals, which know only clusters and teams, can say how many workloads match. */
export function isByClusterAndTeam(db: Db, filter: WorkloadFilter): boolean {
  const isKnown = ({ facet }: { facet: Facet }): boolean => facet === 'cluster' || facet === 'team';
  return facetConditions(db, filter).every(isKnown) && filter.minSavings === undefined && !filter.q;
}
