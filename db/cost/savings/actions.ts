import type { Event } from '../../../generated/models.ts';
import { workloadId } from '../../../platform/domain/workload.ts';
import type { Transaction } from '../../database.ts';

/** A reason becomes a label and a part of a key, and the contract does not limit its length. */
const LONGEST_REASON = 64;

const ADD = `
  insert into action_counts as counts (workload_id, cluster, type, strategy, resource, reason, count)
  select counted_for, :cluster, type, strategy, resource, reason, count(*)
  from json_to_recordset(:actions::json) as action (id text, type text, strategy text, resource text, reason text),
    unnest(array[id, '']) counted_for
  group by 1, 3, 4, 5, 6
  on conflict (workload_id, cluster, type, strategy, resource, reason)
    do update set count = counts.count + excluded.count, counted_at = now()`;

/** An event counts once for each resource that it names, both for its workload and for the cluster. */
export async function countActions(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {
  const actions = events.flatMap(({ workload, type, strategy = '', resources = [], reason }) =>
    (resources.length > 0 ? [...new Set(resources)] : ['']).map((resource) => ({
      id: workloadId(cluster, workload),
      type,
      strategy,
      resource,
      reason: reason.slice(0, LONGEST_REASON),
    })),
  );
  if (actions.length > 0) await tx.raw(ADD, { cluster, actions: JSON.stringify(actions) });
}
