// The sums and counts of live workloads by cluster and team. The database keeps them itself: see migration 016.
import type { Scope } from '../../domain/access/caller.ts';
import type { Db } from '../database.ts';
import { scoped, type Query } from '../sql.ts';

export function workloadTotals(db: Db, scope: Scope): Query {
  return occupied(db, 'workload_totals', scope);
}

/** How many workloads have each `value` of an `attribute`. */
export function workloadCounts(db: Db, scope: Scope): Query {
  return occupied(db, 'workload_counts', scope);
}

function occupied(db: Db, table: string, scope: Scope): Query {
  return scoped(db, table, scope, { cluster: 'cluster', team: 'team' }).where('workloads', '>', 0);
}
