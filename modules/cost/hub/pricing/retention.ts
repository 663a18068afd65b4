import { forgetDeletedClusters } from '../../../../db/cost/cluster-prices.ts';
import { deleteExpired } from '../../../../db/retention.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import type { CostHub } from '../context.ts';
import { COST_HISTORY } from './nodes.ts';

export async function deleteOldPrices({ db }: CostHub, signal?: AbortSignal): Promise<void> {
  await deleteExpired(db, { table: 'node_cost_hours', column: 'hour', keepFor: COST_HISTORY }, signal);
  await deleteExpired(db, { table: 'price_lists', column: 'tried_at', keepFor: 30 * DAY }, signal);
  await forgetDeletedClusters(db);
}
