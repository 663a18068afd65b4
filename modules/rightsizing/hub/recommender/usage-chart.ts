import { databaseTime } from '../../../../db/database.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { listHistory } from '../../../../db/rightsizing/recommendations.ts';
import { getWorkload } from '../../../../db/rightsizing/workloads.ts';
import type { ResourceName, UsageSeries } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { parseRange, parseStep } from '../../../../platform/domain/time-range.ts';
import { DAY, formatDuration, formatTime } from '../../../../platform/domain/time.ts';
import { orUnavailable } from '../../../fleet/hub/datasources/sources.ts';
import { chartOf, drawChart, gridsOfChart } from '../../domain/sizing/chart.ts';
import type { RightsizingHub } from '../context.ts';

/** Bounds the work that one request can ask of the metrics store. */
const LONGEST_RANGE = 400 * DAY;
/** A week of runs a minute apart. */
const MOST_RUNS_DRAWN = 11_000;

export interface ChartRequest {
  workloadId: string;
  resource: ResourceName;
  container?: string;
  from?: string;
  to?: string;
  step?: string;
}

export async function chartUsage(
  hub: RightsizingHub,
  scope: Scope,
  request: ChartRequest,
  signal: AbortSignal,
): Promise<UsageSeries> {
  const { db } = hub;
  const { workloadId, resource, container } = request;
  const now = await databaseTime(db);
  const range = parseRange(request, now, LONGEST_RANGE);
  const step = parseStep(request.step, range);
  const chart = chartOf(resource, range, step, now);

  const workload = await getWorkload(db, scope, workloadId);
  const cluster = await getCluster(db, scope, workload.cluster);
  const history = [
    ...(await listHistory(db, scope, { workloadId, ...range, limit: MOST_RUNS_DRAWN })),
    ...(await listHistory(db, scope, { workloadId, to: range.from, limit: 1 })),
  ].reverse();

  const usage = await orUnavailable(async () => {
    const source = await hub.openSource(cluster, signal);
    return source.readUsage({ workloads: [workload], until: Math.min(now, range.to), grids: gridsOfChart(chart) });
  });
  return {
    workloadId,
    resource,
    unit: resource === 'cpu' ? 'cores' : 'bytes',
    from: formatTime(range.from),
    to: formatTime(range.to),
    step: formatDuration(step),
    containers: drawChart(chart, usage.of(workload), history).filter(({ name }) => !container || name === container),
  };
}
