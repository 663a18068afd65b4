import { insertEvents } from '../../db/audit/events.ts';
import { consumeApprovals } from '../../db/automation/approvals.ts';
import type { Transaction } from '../../db/database.ts';
import { lockCluster } from '../../db/rightsizing/schedule.ts';
import { listPolicyReports, recordAgentReport } from '../../db/sync/agents.ts';
import { storeStatuses, trackFullReport } from '../../db/sync/workload-statuses.ts';
import { EVERYTHING, type Scope } from '../../domain/access/caller.ts';
import { isSameJson } from '../../domain/kubernetes/json.ts';
import { refuseBadEvents, refuseBadStatuses } from '../../domain/sync/items.ts';
import type { BatchResult, Event, WorkloadStatusBatch } from '../../generated/models.ts';
import type { Hub } from '../hub.ts';
import { notifyOfEvents } from '../notifications/queue.ts';
import { enforcePolicies } from '../policy/enforcement.ts';
import { noteReadiness } from '../readiness/history.ts';
import { noteRealizedEvents } from '../savings/inputs.ts';
import { assignTeams } from '../teams/assignment.ts';

export async function ingestStatuses(
  hub: Hub,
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
    await assignTeams(tx, hub, cluster);
    await noteReadiness(tx, cluster);
    return enforcePolicies(tx, { cluster, unresolved: hasSameRules });
  });
  if (isRunDue) hub.wakeRecommender();
  return { accepted: items.length };
}

/** What the agent has reported that bears on the policy of every workload. */
async function clusterRules(tx: Transaction, cluster: string): Promise<unknown> {
  return (await listPolicyReports(tx, EVERYTHING, [cluster])).map(({ inventory, defaults, readOnly }) => {
    const own = inventory.items.filter(({ source }) => source === 'git').map(({ name, spec }) => ({ name, spec }));
    return { own: inventory.reportedAt && own, defaults, readOnly };
  });
}

export async function ingestEvents(hub: Hub, scope: Scope, cluster: string, events: Event[]): Promise<BatchResult> {
  refuseBadEvents(events);
  const result = await hub.db.transaction(async (tx) => {
    await lockCluster(tx, scope, cluster);
    const fresh = await insertEvents(tx, cluster, events);
    await consumeApprovals(tx, cluster, fresh);
    await noteRealizedEvents(tx, cluster, fresh);
    await notifyOfEvents(tx, cluster, fresh);
    return { accepted: fresh.length, duplicates: events.length - fresh.length };
  });
  hub.wakeJobs();
  return result;
}
