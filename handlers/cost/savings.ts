import { hasEverSeenWorkload } from '../../db/cost/savings/realized.ts';
import { readClusterCapacity } from '../../modules/cost/hub/capacity.ts';
import type { CostHub } from '../../modules/cost/hub/context.ts';
import { readNodeCostTrend } from '../../modules/cost/hub/savings/node-cost.ts';
import { readRealized } from '../../modules/cost/hub/savings/realized.ts';
import { Problem } from '../../platform/domain/problem.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function getRealizedSavings(
  { caller, query }: Request<'getRealizedSavings'>,
  { db }: CostHub,
): Promise<Reply<'getRealizedSavings'>> {
  const { cluster, namespace, team, from, to, step = 'month' } = query;
  return { status: 200, body: await readRealized(db, caller.scope, { cluster, namespace, team }, { from, to, step }) };
}

export async function getWorkloadRealizedSavings(
  { caller, path: { id }, query }: Request<'getWorkloadRealizedSavings'>,
  { db }: CostHub,
): Promise<Reply<'getWorkloadRealizedSavings'>> {
  if (!(await hasEverSeenWorkload(db, caller.scope, id))) {
    throw new Problem(404, 'workload_not_found', `There is no workload ${id}. GET /v1/workloads lists the ids.`);
  }
  const { from, to, step = 'day' } = query;
  return { status: 200, body: await readRealized(db, caller.scope, { id }, { from, to, step }) };
}

export async function getNodeCostTrend(
  { caller, query, signal }: Request<'getNodeCostTrend'>,
  hub: CostHub,
): Promise<Reply<'getNodeCostTrend'>> {
  return { status: 200, body: await readNodeCostTrend(hub, caller.scope, query, signal) };
}

export async function getClusterCapacity(
  { caller, path }: Request<'getClusterCapacity'>,
  hub: CostHub,
): Promise<Reply<'getClusterCapacity'>> {
  return { status: 200, body: await readClusterCapacity(hub, caller.scope, path.cluster) };
}
