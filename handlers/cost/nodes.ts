import { readClusterCapacity } from '../../modules/cost/hub/capacity.ts';
import type { CostHub } from '../../modules/cost/hub/context.ts';
import { readNodeCostTrend } from '../../modules/cost/hub/savings/node-cost.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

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
