import { forgetDeletedClusters } from '../../db/pricing/cluster-prices.ts';
import { deleteExpired } from '../../db/retention.ts';
import { DAY } from '../../domain/time.ts';
import type { Hub } from '../hub.ts';
import { COST_HISTORY } from './nodes.ts';

export async function deleteOldPrices({ db }: Hub, signal?: AbortSignal): Promise<void> {
  await deleteExpired(db, { table: 'node_cost_hours', column: 'hour', keepFor: COST_HISTORY }, signal);
  await deleteExpired(db, { table: 'price_lists', column: 'tried_at', keepFor: 30 * DAY }, signal);
  await forgetDeletedClusters(db);
}
