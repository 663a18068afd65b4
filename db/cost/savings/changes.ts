// What is kept of the agents' events. The audit log forgets them; a balance must not.
import type { Change } from '../../../modules/cost/domain/savings/balance.ts';
import { OLDEST_EVENT } from '../../../modules/cost/domain/savings/horizons.ts';
import { groupBy } from '../../../platform/domain/collections.ts';
import type { Db, Transaction } from '../../database.ts';
import { fromNow } from '../../sql.ts';
import { seconds } from './figures.ts';

export interface WorkloadChange extends Change {
  workloadId: string;
}

// Rows of realized_workloads are always locked in the order of their ids.
const INSERT = `
  with sent as (
    select * from json_to_recordset(:changes::json)
      as sent ("workloadId" text, id uuid, time float8, cpu float8, memory float8, resets text[])
    where to_timestamp(time) >= :oldest
  ), inserted as (
    insert into realized_changes (workload_id, id, time, cpu, memory, resets)
    select "workloadId", id, to_timestamp(time), cpu, memory, resets from sent
    on conflict do nothing
    returning workload_id, time
  )
  insert into realized_workloads as w (id, cluster, namespace, due_from, computed_through, final_through, reopened_at)
  select workload_id, :cluster, split_part(workload_id, '/', 2), hour, hour, date_trunc('day', hour, 'UTC'),
    case when hour < now() - interval '24 hours' then now() end
  from (select workload_id, date_trunc('hour', least(min(time), now()), 'UTC') as hour from inserted group by 1) first
  order by workload_id
  on conflict (id) do update set
    due_from = greatest(least(w.due_from, excluded.due_from), w.sealed_through),
    final_through = greatest(least(w.final_through, excluded.final_through), w.sealed_through),
    reopened_at = coalesce(excluded.reopened_at, w.reopened_at),
    revision = w.revision + 1
  returning due_from < date_trunc('hour', now(), 'UTC') as "isDue"`;

/** Sets each workload back to the hour of its earliest new change. Returns whether a whole hour is now to compute. */
export async function insertChanges(
  tx: Transaction,
  cluster: string,
  changes: readonly WorkloadChange[],
): Promise<boolean> {
  const bindings = { cluster, changes: JSON.stringify(changes), oldest: fromNow(tx, -OLDEST_EVENT) };
  const { rows } = await tx.raw<{ rows: { isDue: boolean }[] }>(INSERT, bindings);
  return rows.some(({ isDue }) => isDue);
}

export async function readChanges(db: Db, ids: readonly string[], before: number): Promise<Map<string, Change[]>> {
  const rows = await db('realized_changes')
    .whereRaw('workload_id = any(?::text[]) and time < to_timestamp(?)', [[...ids], before])
    .select<WorkloadChange[]>(
      db.raw(`workload_id as "workloadId", id, ${seconds('time')} as time, cpu, memory, resets`),
    );
  return groupBy(rows, ({ workloadId }) => workloadId);
}

/** Workloads with several changes before this time, all of whose hours up to then are final. */
export function listFoldable(db: Db, before: number, limit: number): Promise<string[]> {
  return db('realized_changes')
    .join('realized_workloads', 'realized_workloads.id', 'workload_id')
    .whereRaw('time < to_timestamp(:before) and final_through >= to_timestamp(:before)', { before })
    .groupBy('workload_id')
    .havingRaw('count(*) > 1')
    .limit(limit)
    .pluck<string[]>('workload_id');
}

/** Each stands for all changes of its workload before that time. */
export async function replaceChanges(tx: Transaction, sums: readonly WorkloadChange[], before: number): Promise<void> {
  await tx('realized_changes')
    .whereRaw('workload_id = any(?::text[]) and time < to_timestamp(?)', [sums.map((sum) => sum.workloadId), before])
    .delete();
  await tx('realized_changes').insert(
    sums.map(({ workloadId, time, ...change }) => ({
      ...change,
      workload_id: workloadId,
      time: tx.raw('to_timestamp(?)', [time]),
    })),
  );
}
