import type { CapacityReport, ResourceValues, WorkloadRef } from '../../generated/models.ts';
import type { RecommendedRequests } from '../../modules/cost/domain/capacity/demand.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { workloadKey } from '../../platform/domain/workload.ts';
import type { Db } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { scoped } from '../sql.ts';

export interface StoredReport {
  report: CapacityReport;
  reportedAt: Date;
}

export function readCapacityReport(db: Db, scope: Scope, cluster: string): Promise<StoredReport | undefined> {
  return scoped(db, 'agents', scope, { cluster: 'cluster' })
    .where({ cluster })
    .whereNotNull('capacity')
    .first<StoredReport | undefined>('capacity as report', 'capacity_reported_at as reportedAt');
}

/** Without the resources whose mode is off, which stay as the pods have them. */
export async function readRecommendedRequests(db: Db, scope: Scope, cluster: string): Promise<RecommendedRequests> {
  const rows = await liveWorkloads(db, scope)
    .where({ cluster })
    .join('recommendations', 'recommendations.id', 'recommendation_id')
    .select<(WorkloadRef & { requests: [container: string, ResourceValues | null][] })[]>(
      'namespace',
      'kind',
      'name',
      db.raw(`(
        select json_agg(json_build_array(container -> 'name', (container #> '{recommended,requests}')::jsonb
          - array[case when cpu_mode = 'off' then 'cpu' end, case when memory_mode = 'off' then 'memory' end]))
        from json_array_elements(body -> 'containers') container) as requests`),
    );
  return new Map(
    rows.map((row) => [workloadKey(row), new Map(row.requests.map(([name, requests]) => [name, requests ?? {}]))]),
  );
}
