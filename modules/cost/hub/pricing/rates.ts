import { listRateSources } from '../../../../db/cost/cluster-prices.ts';
import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import type { PricingRates } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import type { PriceFacts } from '../../../fleet/domain/readiness/node-checks.ts';
import { hasRates } from '../../../rightsizing/domain/pricing/nodes.ts';
import type { CostHub } from '../context.ts';
import { curState } from './cur.ts';
import { refreshNow } from './refresh.ts';

/** From the database alone. Undefined when no report is read and no store has answered for an hour. */
export async function pricingRates(hub: CostHub, scope: Scope): Promise<PricingRates | undefined> {
  const clusters = await listRateSources(hub.db, scope, HOUR);
  const { status: cur } = await curState(hub);
  if (clusters.length === 0 && !cur) return undefined;
  return { cur, clusters: clusters.filter(({ sources }) => sources.length > 0) };
}

/** Reads anew, so that a recheck shows a fix at once. Throws a SourceError when the cluster's store fails. */
export async function priceCoverage(hub: CostHub, cluster: ClusterRow, signal?: AbortSignal): Promise<PriceFacts> {
  const nodes = (await refreshNow(hub, cluster, signal)).filter(({ isRunning }) => isRunning);
  const unpriced = nodes.filter((node) => !hasRates(node)).map(({ node }) => node);
  const { problem: curProblem } = await curState(hub);
  return { nodes: nodes.length, priced: nodes.length - unpriced.length, unpriced, curProblem };
}
