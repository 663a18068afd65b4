import type { ClusterInfo, RecommenderRun } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { MINUTE } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow, optionalTime } from '../sql.ts';
import { liveClusters, type ClusterRow } from './clusters.ts';
import { liveWorkloads, narrowToOwnClusters } from './workloads.ts';

const STALE_AFTER = 10 * MINUTE;

interface Row extends ClusterRow {
  connected: boolean | null;
  workloads: number | null;
  with_recommendation: number | null;
  auto_patch: number | null;
  blocked: number | null;
  last_finished_at: Date | null;
  last_error: string | null;
  last_warnings: string[];
}

export async function describeClusters(db: Db, scope: Scope): Promise<ClusterInfo[]> {
  const counts = liveWorkloads(db, scope)
    .select('cluster')
    .select(
      db.raw(`count(*)::int as workloads, count(recommendation_id)::int as with_recommendation,
        count(*) filter (where 'auto-patch' in (cpu_mode, memory_mode))::int as auto_patch,
        count(*) filter (where phase = 'Blocked')::int as blocked`),
    )
    .groupBy('cluster');
  const rows = await liveClusters(db, await narrowToOwnClusters(db, scope))
    .leftJoin(counts.as('counts'), 'counts.cluster', 'clusters.name')
    .leftJoin('recommender_schedule', 'recommender_schedule.cluster', 'clusters.name')
    .orderBy('name')
    .select<Row[]>('*', db.raw('last_heartbeat_at > ? as connected', [fromNow(db, -STALE_AFTER)]));

  return rows.map((row): ClusterInfo => ({
    name: row.name,
    description: row.description,
    sample: row.sample,
    createdAt: row.created_at.toISOString(),
    lastHeartbeatAt: optionalTime(row.last_heartbeat_at),
    agentStatus: row.connected === null ? 'never' : row.connected ? 'connected' : 'stale',
    environment: row.environment,
    owner: row.owner,
    policySource: row.policy_source,
    // A run's messages name the workloads of every team.
    lastRun: scope.teams === 'all' ? lastRunOf(row) : undefined,
    counts: {
      workloads: row.workloads ?? 0,
      withRecommendation: row.with_recommendation ?? 0,
      autoPatch: row.auto_patch ?? 0,
      blocked: row.blocked ?? 0,
    },
  }));
}

function lastRunOf({ last_finished_at, last_error, last_warnings }: Row): RecommenderRun | undefined {
  if (!last_finished_at) return undefined;
  return {
    finishedAt: last_finished_at.toISOString(),
    succeeded: last_error === null,
    error: last_error ?? undefined,
    warnings: last_warnings,
  };
}
