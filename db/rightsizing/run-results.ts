// Writes what a run found. All of it goes into one transaction, so readers see either the last run or this one.
import type { InventoryCounts } from '../../modules/rightsizing/domain/sizing/inventory-guard.ts';
import type { WorkloadResult } from '../../modules/rightsizing/domain/sizing/recommend.ts';
import { assumedFacts, type InputsOf } from '../../modules/rightsizing/domain/sizing/sizing-inputs.ts';
import { EVERYTHING } from '../../platform/domain/caller.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { DAY } from '../../platform/domain/time.ts';
import { hasRequests, workloadId, type Workload } from '../../platform/domain/workload.ts';
import type { Db, Transaction } from '../database.ts';
import { hasReportedWithin } from '../fleet/agents.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { adviceColumns } from './advice-columns.ts';
import { forgetAdvice, forgetStatuses } from './presence.ts';

const ROWS_PER_STATEMENT = 500;
/** Otherwise an agent that was uninstalled would keep its workloads listed for ever. */
const AGENT_GONE_AFTER = DAY;

export function storedInventoryCounts(db: Db, cluster: string): Promise<InventoryCounts> {
  return liveWorkloads(db, EVERYTHING)
    .where({ cluster, in_metrics: true })
    .first<InventoryCounts>(
      db.raw('count(*)::int as workloads, count(*) filter (where has_requests)::int as "withRequests"'),
    );
}

/**
 * A workload without advice this time keeps its last recommendation, if that was made under the same settings. One that
 * was not found loses it.
 */
export async function storeResults(
  tx: Transaction,
  cluster: string,
  results: readonly WorkloadResult[],
  inputsOf: InputsOf,
): Promise<void> {
  for (const batch of inBatches(results, ROWS_PER_STATEMENT)) {
    const advised = batch.flatMap(({ workload, advice }) => (advice ? [{ workload, ...advice }] : []));
    const unadvised = batch
      .filter(({ advice }) => !advice)
      .map(({ workload }) => presenceColumns(cluster, workload, inputsOf));
    await forgetOutdatedAdvice(tx, unadvised);
    await upsertWorkloads(tx, unadvised);
    await upsertWorkloads(
      tx,
      advised.map((one) => ({ ...presenceColumns(cluster, one.workload, inputsOf), ...adviceColumns(one) })),
    );
    if (advised.length === 0) continue;
    await tx('recommendations').insert(
      advised.map(({ workload, recommendation }) => ({
        id: recommendation.id,
        workload_id: workloadId(cluster, workload),
        generated_at: recommendation.generatedAt,
        body: JSON.stringify(recommendation),
      })),
    );
  }
  await retireUnseenWorkloads(tx, cluster);
}

/** The rows are written again right afterwards, which lists them again. */
async function forgetOutdatedAdvice(tx: Transaction, rows: Record<string, unknown>[]): Promise<void> {
  if (rows.length === 0) return;
  const outdated = tx.raw(
    `(select id from jsonb_to_recordset(?::jsonb) as sent (id text, sized_with text) join workloads stored using (id)
      where recommendation_id is not null and stored.sized_with -> 'settings' is distinct from sent.sized_with::jsonb -> 'settings')`,
    [JSON.stringify(rows)],
  );
  await forgetAdvice(tx, liveWorkloads(tx, EVERYTHING).whereRaw('id in ?', [outdated]));
}

async function retireUnseenWorkloads(tx: Transaction, cluster: string): Promise<void> {
  const workloads = liveWorkloads(tx, EVERYTHING).where({ cluster });
  await forgetAdvice(tx, workloads.clone().where({ in_metrics: true }).whereRaw('last_seen_at <> now()'));
  if (!(await hasReportedWithin(tx, cluster, AGENT_GONE_AFTER))) {
    await forgetStatuses(tx, workloads.where({ in_metrics: false }));
  }
}

async function upsertWorkloads(tx: Transaction, rows: Record<string, unknown>[]): Promise<void> {
  if (rows.length === 0) return;
  const seen = rows.map((row) => ({ ...row, last_seen_at: tx.fn.now(), deleted_at: null }));
  await tx('workloads').insert(seen).onConflict('id').merge();
}

function presenceColumns(cluster: string, workload: Workload, inputsOf: InputsOf): Record<string, unknown> {
  const { namespace, kind, name } = workload;
  const { settings, facts = assumedFacts(workload) ?? null } = inputsOf(workload);
  return {
    id: workloadId(cluster, workload),
    cluster,
    namespace,
    kind,
    name,
    in_metrics: true,
    has_requests: hasRequests(workload),
    sized_with: JSON.stringify({ settings, facts }),
  };
}
