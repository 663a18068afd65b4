import type { Scope } from '../../platform/domain/caller.ts';
import { liveClusters } from './clusters.ts';
import type { Db } from '../database.ts';
import { workloadTotals } from '../rightsizing/workload-totals.ts';

/** For anything listed by cluster: a caller who is limited to some teams sees only the clusters where they run. */
export async function narrowToOwnClusters(db: Db, scope: Scope): Promise<Scope> {
  if (scope.teams === 'all') return scope;
  const own = workloadTotals(db, scope).whereRaw('workload_totals.cluster = clusters.name');
  return { ...scope, clusters: await liveClusters(db, scope).whereExists(own).pluck<string[]>('name') };
}
