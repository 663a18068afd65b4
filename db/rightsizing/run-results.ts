// Writes what a run found. All of it goes into one transaction, so readers see either the last run or this one.
import { EVERYTHING } from '../../domain/access/caller.ts';
import { inBatches } from '../../domain/collections.ts';
import type { Census } from '../../domain/rightsizing/inventory-guard.ts';
import type { Advice, WorkloadResult } from '../../domain/rightsizing/recommend.ts';
import { workloadId, type Workload } from '../../domain/rightsizing/workload.ts';
import type { Db, Transaction } from '../database.ts';
import { liveWorkloads } from './workloads.ts';

const ROWS_PER_STATEMENT = 500;

export function censusOf(results: readonly WorkloadResult[]): Census {
  return { workloads: results.length, withRequests: results.filter(({ workload }) => hasRequests(workload)).length };
}

export function storedCensus(db: Db, cluster: string): Promise<Census> {
  return liveWorkloads(db, EVERYTHING)
    .where({ cluster })
    .first<Census>(db.raw('count(*)::int as workloads, count(*) filter (where has_requests)::int as "withRequests"'));
}

/** A workload without advice this time keeps its last recommendation. One that was not found is marked deleted. */
export async function storeResults(
  tx: Transaction,
  cluster: string,
  results: readonly WorkloadResult[],
): Promise<void> {
  for (const batch of inBatches(results, ROWS_PER_STATEMENT)) {
    const advised = batch.flatMap(({ workload, advice }) => (advice ? [{ workload, ...advice }] : []));
    await upsertWorkloads(
      tx,
      batch.filter(({ advice }) => !advice).map(({ workload }) => presenceColumns(cluster, workload)),
    );
    await upsertWorkloads(
      tx,
      advised.map((one) => ({ ...presenceColumns(cluster, one.workload), ...adviceColumns(one) })),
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

/** Marks as deleted every workload of the cluster that this transaction has not seen. */
export async function retireUnseenWorkloads(tx: Transaction, cluster: string): Promise<void> {
  const forgotten = Object.fromEntries(ADVICE_COLUMNS.map((column) => [column, tx.raw('default')]));
  await liveWorkloads(tx, EVERYTHING)
    .where({ cluster })
    .whereRaw('last_seen_at <> now()')
    .update({ ...forgotten, deleted_at: tx.fn.now() });
}

async function upsertWorkloads(tx: Transaction, rows: Record<string, unknown>[]): Promise<void> {
  if (rows.length === 0) return;
  const seen = rows.map((row) => ({ ...row, last_seen_at: tx.fn.now(), deleted_at: null }));
  await tx('workloads').insert(seen).onConflict('id').merge();
}

function presenceColumns(cluster: string, workload: Workload): Record<string, unknown> {
  const { namespace, kind, name } = workload;
  return { id: workloadId(cluster, workload), cluster, namespace, kind, name, has_requests: hasRequests(workload) };
}

const FROM_ADVICE: Record<string, (advice: Advice) => unknown> = {
  recommendation_id: ({ recommendation }) => recommendation.id,
  confidence: ({ recommendation }) => recommendation.confidence,
  risk_flags: ({ recommendation }) => recommendation.riskFlags,
  gpu_status: ({ recommendation }) => recommendation.gpu?.status ?? null,
  savings_cpu: ({ recommendation }) => recommendation.monthlySavingsUSD.cpu,
  savings_memory: ({ recommendation }) => recommendation.monthlySavingsUSD.memory,
  cpu_requested: ({ totals }) => totals.cpu.requested,
  cpu_used: ({ totals }) => totals.cpu.used,
  cpu_recommended: ({ totals }) => totals.cpu.recommended,
  memory_requested: ({ totals }) => totals.memory.requested,
  memory_used: ({ totals }) => totals.memory.used,
  memory_recommended: ({ totals }) => totals.memory.recommended,
};
const ADVICE_COLUMNS = Object.keys(FROM_ADVICE);

function adviceColumns(advice: Advice): Record<string, unknown> {
  return Object.fromEntries(Object.entries(FROM_ADVICE).map(([column, valueOf]) => [column, valueOf(advice)]));
}

function hasRequests({ containers }: Workload): boolean {
  return containers.some(({ requests }) => requests.cpu !== undefined || requests.memory !== undefined);
}
