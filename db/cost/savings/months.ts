import { STAYS_OPEN_FOR } from '../../../modules/cost/domain/savings/horizons.ts';
import type { Transaction } from '../../database.ts';
import { fromNow } from '../../sql.ts';
import { eachFigure } from './figures.ts';

// A deleted cluster's days get no second reading, so there is none to wait for.
const LOCK_READY = `
  select id from realized_workloads w
  where id in (select workload_id from realized_days where day < to_timestamp(:before))
    and (final_through >= to_timestamp(:before) or cluster in (select name from clusters where deleted_at is not null))
    and (reopened_at is null or reopened_at < :quietSince)
  order by id limit :limit for no key update`;

const ROLL_UP = `
  with days as (
    delete from realized_days where workload_id = any(:ids::text[]) and day < to_timestamp(:before) returning *
  ), months as (
    insert into realized_months (workload_id, month, ${eachFigure()}, days)
    select workload_id, date_trunc('month', day, 'UTC'), ${eachFigure((column) => `sum(${column})`)},
      array_agg(row(day, ${eachFigure()})::realized_day order by day)
    from days group by 1, 2
  )
  update realized_workloads set
    sealed_through = to_timestamp(:before),
    final_through = greatest(final_through, to_timestamp(:before)),
    due_from = greatest(due_from, to_timestamp(:before)),
    revision = revision + 1
  where id = any(:ids::text[])`;

/**
 * Makes one row of each month before `before`, which is the start of one. It keeps the sums of each day, but not the
 * hours. Returns for how many workloads.
 */
export async function rollUpMonths(tx: Transaction, before: number, limit: number): Promise<number> {
  const quietSince = fromNow(tx, -STAYS_OPEN_FOR);
  const { rows } = await tx.raw<{ rows: { id: string }[] }>(LOCK_READY, { before, limit, quietSince });
  if (rows.length > 0) await tx.raw(ROLL_UP, { before, ids: rows.map(({ id }) => id) });
  return rows.length;
}
