import { DAY } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import type { Expiry } from '../retention.ts';
import { fromNow } from '../sql.ts';

/** However old they are, a policy can be reverted to this many. */
const VERSIONS_KEPT = 20;

/** In an order that deletes a row before the one that it refers to. */
export function rightsizingExpiries(db: Db, keepFor: number): Expiry[] {
  const horizon = fromNow(db, -keepFor);
  const longGone = db('workloads').select('id').where('deleted_at', '<', horizon);
  return [
    { table: 'events', column: 'received_at', keepFor },
    { table: 'approvals', column: 'expires_at', keepFor },
    { table: 'full_report_batches', column: 'received_at', keepFor: DAY },
    {
      table: 'policy_versions',
      column: db.raw(`(body ->> 'createdAt')::timestamptz`),
      keepFor,
      only: (query) =>
        query.whereRaw('version <= (select version from policies where id = policy_id) - ?', [VERSIONS_KEPT]),
    },
    {
      table: 'run_totals',
      column: 'time',
      keepFor,
      // The last one before the horizon is where a trend starts.
      only: (query) =>
        query.whereExists(
          db('run_totals as later')
            .whereRaw(
              '(later.cluster, later.team) = (run_totals.cluster, run_totals.team) and later.time > run_totals.time',
            )
            .where('later.time', '<', horizon),
        ),
    },
    {
      table: 'recommendations',
      column: 'generated_at',
      keepFor,
      only: (query) => query.whereIn('workload_id', longGone),
    },
    {
      table: 'workloads',
      column: 'deleted_at',
      keepFor,
      only: (query) => {
        for (const table of ['recommendations', 'approvals', 'policies']) {
          query.whereNotExists(db(table).whereRaw('??.workload_id = workloads.id', [table]));
        }
      },
    },
  ];
}
