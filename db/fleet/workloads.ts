// What the fleet itself knows of its clusters' workloads. Rightsizing fills these tables.
import type { Scope } from '../../platform/domain/caller.ts';
import { BULK, setBounds } from '../bounds.ts';
import type { Db, Transaction } from '../database.ts';
import { scoped, type Query } from '../sql.ts';
import { clusterNotFound, liveClusters } from './clusters.ts';

/** For anything listed by cluster: a caller who is limited to some teams sees only the clusters where they run. */
export async function narrowToOwnClusters(db: Db, scope: Scope): Promise<Scope> {
  if (scope.teams === 'all') return scope;
  const own = workloadTotals(db, scope).whereRaw('workload_totals.cluster = clusters.name');
  return { ...scope, clusters: await liveClusters(db, scope).whereExists(own).pluck<string[]>('name') };
}

export function liveWorkloads(db: Db, scope: Scope): Query {
  return scoped(db, 'workloads', scope, { cluster: 'cluster', team: 'team' }).whereNull('workloads.deleted_at');
}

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

/**
 * Runs, reports and approvals each write many rows of a cluster or depend on what the others wrote, so they take turns.
 * A run takes this same lock in `holdClaim`.
 */
export async function lockCluster(tx: Transaction, scope: Scope, cluster: string): Promise<void> {
  if (
    !(await scoped(tx, 'recommender_schedule', scope, { cluster: 'cluster' })
      .where({ cluster })
      .forUpdate()
      .first<unknown>('cluster'))
  ) {
    throw clusterNotFound(cluster);
  }
}

/**
 * `lockCluster` for all clusters, also for one that is registered meanwhile. So a report or a run either ends before
 * the rules change, and its workloads are reassigned, or starts after, and reads the new rules.
 */
export async function lockAllClusters(tx: Transaction): Promise<void> {
  await tx.raw('lock table recommender_schedule in exclusive mode');
  await setBounds(tx, BULK);
}
