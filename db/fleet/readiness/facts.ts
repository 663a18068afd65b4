import type { AgentCapability, ReadinessCheck } from '../../../generated/models.ts';
import { CONNECTED_FOR } from '../../../modules/fleet/domain/readiness/activity-checks.ts';
import type { Recorded } from '../../../modules/fleet/domain/readiness/changes.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import type { Db } from '../../database.ts';
import { fromNow, whereSet } from '../../sql.ts';
import { readinessRows } from './checks.ts';

/** All that a cluster's readiness follows from. */
export interface ReadinessFacts extends Recorded {
  cluster: string;
  created_at: Date;
  state_since: Date;
  hub_checks: ReadinessCheck[];
  hub_recheck_at: Date | null;
  agent_checks: ReadinessCheck[] | null;
  agent_recheck_at: Date | null;
  capabilities: AgentCapability[] | null;
  last_config_pull_at: Date | null;
  connected: boolean | null;
  has_recommendation: boolean;
  last_finished_at: Date | null;
  last_error: string | null;
}

/** In one statement, so that the parts agree. Readiness is a cluster's, and the same for every team. */
export function readFacts(db: Db, scope: Scope, clusters?: readonly string[]): Promise<ReadinessFacts[]> {
  return whereSet(readinessRows(db, scope), { 'readiness.cluster': clusters })
    .join('clusters', 'clusters.name', 'readiness.cluster')
    .leftJoin('agents', 'agents.cluster', 'readiness.cluster')
    .leftJoin('recommender_schedule as runs', 'runs.cluster', 'readiness.cluster')
    .orderBy('readiness.cluster')
    .select<ReadinessFacts[]>(
      db.raw(
        `readiness.cluster, clusters.created_at, state, state_since, statuses, hub_checks,
        readiness.recheck_requested_at as hub_recheck_at, agents.checks as agent_checks,
        agents.recheck_requested_at as agent_recheck_at, capabilities, last_config_pull_at,
        last_config_pull_at > ? as connected, runs.last_finished_at, runs.last_error,
        exists (
          select from workloads
          where workloads.cluster = readiness.cluster and workloads.deleted_at is null and recommendation_id is not null
        ) as has_recommendation`,
        [fromNow(db, -CONNECTED_FOR)],
      ),
    );
}
