import { databaseTime, type Transaction } from '../../../../db/database.ts';
import { listPolicyReports, recordAgentReport } from '../../../../db/fleet/agents.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { lockCluster } from '../../../../db/fleet/workloads.ts';
import { consumeApprovals } from '../../../../db/rightsizing/approvals.ts';
import { insertEvents } from '../../../../db/rightsizing/events.ts';
import { storeStatuses, trackFullReport } from '../../../../db/rightsizing/workload-statuses.ts';
import type { BatchResult, Event, WorkloadStatusBatch, ThrottledContainer } from '../../../../generated/models.ts';
import { EVERYTHING, type Scope } from '../../../../platform/domain/caller.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { matchersOf } from '../../../../platform/domain/matchers.ts';
import { refuseBadEvents, refuseBadStatuses } from '../../../../platform/domain/report-items.ts';
import { orUnavailable } from '../../../fleet/hub/datasources/sources.ts';
import { noteReadiness } from '../../../fleet/hub/readiness/history.ts';
import { notifyOfEvents } from '../../../notifications/hub/queue.ts';
import { readThrottled } from '../../adapters/throttling/prometheus.ts';
import type { RightsizingHub } from '../context.ts';
import { enforcePolicies } from '../policy/enforcement.ts';
import { assignTeams } from '../teams.ts';

export async function ingestStatuses(
  hub: RightsizingHub,
  scope: Scope,
  cluster: string,
  batch: WorkloadStatusBatch,
): Promise<BatchResult> {
  const { items, fullReport } = batch;
  refuseBadStatuses(items);
  const isRunDue = await hub.db.transaction(async (tx) => {
    await lockCluster(tx, scope, cluster);
    const rulesBefore = await clusterRules(tx, cluster);
    await recordAgentReport(tx, cluster, batch);
    const hasSameRules = isSameJson(rulesBefore, await clusterRules(tx, cluster));
    await storeStatuses(tx, cluster, items);
    if (fullReport) await trackFullReport(tx, cluster, fullReport, items);
    await assignTeams(hub, tx, cluster);
    await noteReadiness(hub.fleet, tx, cluster);
    return enforcePolicies(hub, tx, { cluster, unresolved: hasSameRules });
  });
  if (isRunDue) hub.wakeJobs();
  return { accepted: items.length };
}

/** What the agent has reported that bears on the policy of every workload. */
async function clusterRules(tx: Transaction, cluster: string): Promise<unknown> {
  return (await listPolicyReports(tx, EVERYTHING, [cluster])).map(({ inventory, defaults, readOnly }) => {
    const own = inventory.items.filter(({ source }) => source === 'git').map(({ name, spec }) => ({ name, spec }));
    return { own: inventory.reportedAt && own, defaults, readOnly };
  });
}

export async function ingestEvents(
  hub: RightsizingHub,
  scope: Scope,
  cluster: string,
  events: Event[],
): Promise<BatchResult> {
  refuseBadEvents(events);
  const result = await hub.db.transaction(async (tx) => {
    await lockCluster(tx, scope, cluster);
    const fresh = await insertEvents(tx, cluster, events);
    await consumeApprovals(tx, cluster, fresh);
    await hub.extensions.run('onEvents', tx, cluster, fresh);
    await notifyOfEvents(tx, cluster, fresh);
    return { accepted: fresh.length, duplicates: events.length - fresh.length };
  });
  hub.wakeJobs();
  return result;
}

export async function listThrottled(
  { db, fleet: { datasources } }: RightsizingHub,
  scope: Scope,
  { cluster, namespace, seconds }: { cluster: string; namespace?: string; seconds: number },
  signal: AbortSignal,
): Promise<ThrottledContainer[]> {
  const { metrics } = await getCluster(db, scope, cluster);
  const selection = { cluster: matchersOf(metrics), namespaces: namespace === undefined ? undefined : [namespace] };
  const now = Math.floor(await databaseTime(db));
  return orUnavailable(async () => {
    const client = await datasources.clientOf(metrics.datasourceId);
    return client ? readThrottled(client, { selection, seconds, now }, signal) : [];
  });
}
