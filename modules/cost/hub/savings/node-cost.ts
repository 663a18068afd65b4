import { listReleasedHours, listClusterTotals } from '../../../../db/cost/savings/realized.ts';
import { databaseTime } from '../../../../db/database.ts';
import { getCluster, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import type { NodeCostStep, NodeCostTrend } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { formatTime, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { orUnavailable } from '../../../fleet/hub/datasources/sources.ts';
import { readNodeUse, type NodeUse } from '../../adapters/savings/nodes.ts';
import { parseTrendRange } from '../../domain/savings/ranges.ts';
import { computedThrough, nodeCostPoints, type NodeReadings } from '../../domain/savings/series.ts';
import type { CostHub } from '../context.ts';
import { discountOf, nodeCostHistory } from '../pricing/nodes.ts';

const READ_EVERY: Record<NodeCostStep, number> = { hour: 5 * MINUTE, day: HOUR };
const NOTHING_KNOWN: NodeUse = { nodes: [], cpuRequestedRatio: [], memoryRequestedRatio: [] };

export async function readNodeCostTrend(
  hub: CostHub,
  scope: Scope,
  query: { cluster: string; from?: string; to?: string; step?: NodeCostStep },
  signal: AbortSignal,
): Promise<NodeCostTrend> {
  const { db } = hub;
  const now = await databaseTime(db);
  const range = parseTrendRange(query, now);
  const cluster = await getCluster(db, scope, query.cluster);
  const past = { from: range.from, to: Math.min(range.to, now), every: READ_EVERY[range.step], signal };
  const readings =
    past.from < past.to ? await readNodes(hub, cluster, past) : { ...NOTHING_KNOWN, nodeCostUSDPerHour: [] };

  const totals = await listClusterTotals(db, scope, { cluster: [cluster.name] });
  const hours = await listReleasedHours(db, scope, cluster.name, range);
  return {
    cluster: cluster.name,
    from: formatTime(range.from),
    to: formatTime(range.to),
    step: range.step,
    relation: 'correlated',
    computedThrough: formatTime(computedThrough(totals, now)),
    points: nodeCostPoints(readings, { hours, through: totals[0]?.computedThrough ?? now }, range),
  };
}

function readNodes(
  hub: CostHub,
  cluster: ClusterRow,
  request: TimeRange & { every: number; signal: AbortSignal },
): Promise<NodeReadings> {
  return orUnavailable(async () => {
    const client = await hub.fleet.datasources.clientOf(cluster.metrics.datasourceId);
    const use = client ? await readNodeUse(client, cluster.metrics, request) : NOTHING_KNOWN;
    const paid = 1 - (await discountOf(hub.db, cluster.name)) / 100;
    const costs = await nodeCostHistory(hub, cluster, { from: request.from, to: request.to });
    return { ...use, nodeCostUSDPerHour: costs.map(({ time, hourlyUSD }) => ({ time, value: hourlyUSD * paid })) };
  });
}
