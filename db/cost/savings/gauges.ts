// What /metrics shows of workloads and their totals.
import type { Phase, WorkloadRef } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { Db } from '../../database.ts';
import { liveClusters } from '../../fleet/clusters.ts';
import { liveWorkloads } from '../../fleet/workloads.ts';
import type { AdviceRow } from '../../rightsizing/workloads.ts';
import { scoped } from '../../sql.ts';

export interface ShownWorkload extends WorkloadRef, AdviceRow {
  id: string;
  cluster: string;
  phase: Phase;
  realizedCpuUSD: number | null;
  realizedMemoryUSD: number | null;
}

export interface ActionCount {
  /** Empty for the count of a whole cluster. */
  workloadId: string;
  cluster: string;
  type: string;
  strategy: string;
  resource: string;
  reason: string;
  count: number;
}

/** Those that the hub has known longest, so that a newcomer never pushes out another's series. */
export function listShownIds(db: Db, scope: Scope, limit: number): Promise<string[]> {
  return liveWorkloads(db, scope).orderBy(['first_seen_at', 'id']).limit(limit).pluck<string[]>('id');
}

export function readShownWorkloads(db: Db, scope: Scope, ids: string[]): Promise<ShownWorkload[]> {
  return liveWorkloads(db, scope)
    .whereRaw('workloads.id = any(?::text[])', [ids])
    .leftJoin('recommendations', 'recommendations.id', 'recommendation_id')
    .leftJoin('realized_workloads as realized', 'realized.id', 'workloads.id')
    .orderBy('workloads.id')
    .select<ShownWorkload[]>(
      db.raw(`workloads.id, workloads.cluster, workloads.namespace, kind, name, phase, body as recommendation,
        cpu_mode, memory_mode,
        total_cpu_usd::float8 as "realizedCpuUSD", total_memory_usd::float8 as "realizedMemoryUSD"`),
    );
}

/** Of these workloads, or else of each cluster. */
export function listActionCounts(db: Db, scope: Scope, ids = ['']): Promise<ActionCount[]> {
  const labels = ['cluster', 'type', 'strategy', 'resource', 'reason'];
  return scoped(db, 'action_counts', scope, { cluster: 'cluster' })
    .whereRaw('workload_id = any(?::text[])', [ids])
    .whereIn('cluster', liveClusters(db, scope).select('name'))
    .orderBy(['workload_id', ...labels])
    .select<ActionCount[]>('workload_id as workloadId', ...labels, db.raw('count::float8'));
}
