// Writes what an agent reports of its workloads. The caller holds `lockCluster`.
import type { FullReport, WorkloadStatus } from '../../generated/models.ts';
import { reportedFacts } from '../../modules/rightsizing/domain/sizing/sizing-inputs.ts';
import { EVERYTHING } from '../../platform/domain/caller.ts';
import { HOUR } from '../../platform/domain/time.ts';
import { workloadId } from '../../platform/domain/workload.ts';
import type { Transaction } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { fromNow } from '../sql.ts';
import { forgetStatuses } from './presence.ts';

/** One absence may be a workload that was created while the report was being sent. */
const MISSED_REPORTS_TO_FORGET = 2;
const REPORT_ABANDONED_AFTER = HOUR;

// Unchanged rows are left out before the insert, because a conflict would lock, and so write to, each of them.
const UPSERT = `
  insert into workloads (id, cluster, namespace, kind, name, has_requests, phase, status, labels, namespace_labels,
    sizing_inputs)
  select sent.id, :cluster, sent.status #>> '{workload,namespace}', sent.status #>> '{workload,kind}',
    sent.status #>> '{workload,name}', false, sent.status ->> 'phase', sent.status,
    coalesce(sent.labels, stored.labels), coalesce(sent."namespaceLabels", stored.namespace_labels), sent.inputs
  from jsonb_to_recordset(:rows::jsonb) as sent (id text, status jsonb, labels jsonb, "namespaceLabels" jsonb, inputs jsonb)
  left join workloads stored on stored.id = sent.id
  where stored.status - 'observedAt' is distinct from sent.status - 'observedAt'
    or stored.labels is distinct from coalesce(sent.labels, stored.labels)
    or stored.namespace_labels is distinct from coalesce(sent."namespaceLabels", stored.namespace_labels)
    or stored.missed_reports > 0
  on conflict (id) do update set
    needs_policy = true, phase = excluded.phase, status = excluded.status, labels = excluded.labels,
    namespace_labels = excluded.namespace_labels, sizing_inputs = excluded.sizing_inputs, missed_reports = 0,
    last_seen_at = now(), deleted_at = null,
    needs_team = workloads.needs_team
      or (workloads.labels, workloads.namespace_labels) is distinct from (excluded.labels, excluded.namespace_labels)`;

/** Of two items for one workload, the later counts. */
export async function storeStatuses(tx: Transaction, cluster: string, items: readonly WorkloadStatus[]): Promise<void> {
  const latest = new Map(items.map((item) => [workloadId(cluster, item.workload), item]));
  const rows = [...latest].map(([id, { labels, namespaceLabels, ...status }]) => ({
    id,
    status,
    labels,
    namespaceLabels,
    inputs: reportedFacts(status),
  }));
  await tx.raw(UPSERT, { cluster, rows: JSON.stringify(rows) });
}

/** Notes one batch of a full report. The last one settles which workloads the report left out. */
export async function trackFullReport(
  tx: Transaction,
  cluster: string,
  { id, complete }: FullReport,
  items: readonly WorkloadStatus[],
): Promise<void> {
  // A last batch that is sent again would otherwise look like a whole report of only its own workloads.
  if (await tx('agents').where({ cluster, last_full_report_id: id }).first<unknown>('cluster')) return;

  const batches = tx('full_report_batches').where({ cluster, report_id: id });
  const ids = items.map(({ workload }) => workloadId(cluster, workload));
  await tx('full_report_batches').insert({ cluster, report_id: id, workload_ids: ids });
  if (complete) {
    const reported = liveWorkloads(tx, EVERYTHING).where({ cluster }).whereNotNull('status');
    const listed = batches.clone().select(tx.raw('unnest(workload_ids)'));
    await reported.clone().whereNotIn('id', listed).increment('missed_reports');
    await forgetStatuses(tx, reported.where('missed_reports', '>=', MISSED_REPORTS_TO_FORGET));
    await tx('agents').where({ cluster }).update({ last_full_report_id: id });
    await batches.delete();
  }
  await tx('full_report_batches')
    .where({ cluster })
    .where('received_at', '<', fromNow(tx, -REPORT_ABANDONED_AFTER))
    .delete();
}
