import { listRateSources } from '../../../../db/cost/cluster-prices.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import type { PricingRates } from '../../../../generated/models.ts';
import type { CostHub } from '../context.ts';
import { curState } from './cur.ts';

/** From the database alone. Undefined when no report is read and no store has answered for an hour. */
export async function pricingRates(hub: CostHub, scope: Scope): Promise<PricingRates | undefined> {
  const clusters = await listRateSources(hub.db, scope, HOUR);
  const { status: cur } = await curState(hub);
  if (clusters.length === 0 && !cur) return undefined;
  return { cur, clusters: clusters.filter(({ sources }) => sources.length > 0) };
}
