import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import { hasRates } from '../../../rightsizing/domain/pricing/nodes.ts';
import type { PriceFacts } from '../../../fleet/domain/readiness/node-checks.ts';
import type { CostHub } from '../context.ts';
import { curState } from './cur.ts';
import { refreshNow } from './refresh.ts';

/** Reads anew, so that a recheck shows a fix at once. Throws a SourceError when the cluster's store fails. */
export async function priceCoverage(hub: CostHub, cluster: ClusterRow, signal?: AbortSignal): Promise<PriceFacts> {
  const nodes = (await refreshNow(hub, cluster, signal)).filter(({ isRunning }) => isRunning);
  const unpriced = nodes.filter((node) => !hasRates(node)).map(({ node }) => node);
  const { problem: curProblem } = await curState(hub);
  return { nodes: nodes.length, priced: nodes.length - unpriced.length, unpriced, curProblem };
}
