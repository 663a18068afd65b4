// Two witnesses keep a workload listed: the metrics, through runs, and the agent, through reports. Each withdraws only
// its own word, and the workload is marked deleted once neither is left. So they cannot undo each other.
import { EVERYTHING } from '../../platform/domain/caller.ts';
import type { Transaction } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import type { Query } from '../sql.ts';
import { ADVICE_COLUMNS } from './advice-columns.ts';

const FROM_METRICS = ['in_metrics', 'sized_with', ...ADVICE_COLUMNS];
/** Not the labels: they keep a deleted workload's history with its team. */
const FROM_AGENT = ['status', 'phase', 'sizing_inputs', 'missed_reports'];

/** For workloads that the metrics no longer show. */
export async function forgetAdvice(tx: Transaction, workloads: Query): Promise<void> {
  const deleted_at = tx.raw('case when status is null then now() end');
  await workloads.update({ ...reset(tx, FROM_METRICS), deleted_at });
}

/** For workloads that the agent no longer reports. */
export async function forgetStatuses(tx: Transaction, workloads: Query): Promise<void> {
  const deleted_at = tx.raw('case when not in_metrics then now() end');
  await workloads.update({ ...reset(tx, FROM_AGENT), deleted_at });
}

export async function retireAllWorkloads(tx: Transaction, cluster: string): Promise<void> {
  await liveWorkloads(tx, EVERYTHING)
    .where({ cluster })
    .update({ ...reset(tx, [...FROM_METRICS, ...FROM_AGENT]), deleted_at: tx.fn.now() });
}

/** Policies may change while a workload is away, so one that comes back is resolved anew. */
function reset(tx: Transaction, columns: string[]): Record<string, unknown> {
  return Object.fromEntries([...columns, 'needs_policy'].map((column) => [column, tx.raw('default')]));
}
