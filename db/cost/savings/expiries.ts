import { OLDEST_EVENT, SERIES_KEPT_FOR } from '../../../modules/cost/domain/savings/horizons.ts';
import { DAY } from '../../../platform/domain/time.ts';
import type { Db } from '../../database.ts';
import type { Expiry } from '../../retention.ts';
import { fromNow } from '../../sql.ts';

export function savingsExpiries(db: Db): Expiry[] {
  const replaced = db('run_rates as later')
    .whereRaw('later.cluster = run_rates.cluster and later.time > run_rates.time')
    .where('later.time', '<', fromNow(db, -OLDEST_EVENT - DAY));
  const listed = db('workloads').whereRaw('workloads.id = action_counts.workload_id').whereNull('deleted_at');
  return [
    { table: 'realized_months', column: 'month', keepFor: SERIES_KEPT_FOR },
    { table: 'realized_hours', column: 'hour', keepFor: SERIES_KEPT_FOR },
    { table: 'run_rates', column: 'time', keepFor: OLDEST_EVENT, only: (old) => old.whereExists(replaced) },
    // Only counts that /metrics has stopped showing, so that no counter falls.
    {
      table: 'action_counts',
      column: 'counted_at',
      keepFor: 30 * DAY,
      only: (old) => old.whereNot({ workload_id: '' }).whereNotExists(listed),
    },
  ];
}
