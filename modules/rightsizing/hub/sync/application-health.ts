import { databaseTime } from '../../../../db/database.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import type { ApplicationHealth } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { matchersOf } from '../../../../platform/domain/matchers.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { orUnavailable } from '../../../fleet/hub/datasources/sources.ts';
import { readHealth } from '../../adapters/health/prometheus.ts';
import type { HealthRequest } from '../../adapters/health/source.ts';
import { queryProblem } from '../../domain/policy/health-query.ts';
import type { RightsizingHub } from '../context.ts';

export async function evaluateHealth(
  { db, fleet: { datasources } }: RightsizingHub,
  scope: Scope,
  { cluster, ...request }: HealthRequest & { cluster: string },
  signal: AbortSignal,
): Promise<ApplicationHealth> {
  const { metrics } = await getCluster(db, scope, cluster);
  const problem = queryProblem(request.query);
  if (problem) throw new Problem(400, 'invalid_query', `The health query ${problem}`);
  const now = Math.floor(await databaseTime(db));
  return orUnavailable(async () => {
    const client = await datasources.clientOf(metrics.datasourceId);
    return client ? readHealth(client, { ...request, cluster: matchersOf(metrics), now }, signal) : { current: false };
  });
}
