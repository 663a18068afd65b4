import { insertEvents } from '../../db/audit/events.ts';
import { consumeApprovals } from '../../db/automation/approvals.ts';
import { lockCluster, rerunIfInputsChanged } from '../../db/rightsizing/schedule.ts';
import { recordAgentReport } from '../../db/sync/agents.ts';
import { storeStatuses, trackFullReport } from '../../db/sync/workload-statuses.ts';
import type { Scope } from '../../domain/access/caller.ts';
import { refuseBadEvents, refuseBadStatuses } from '../../domain/sync/items.ts';
import type { BatchResult, Event, WorkloadStatusBatch } from '../../generated/models.ts';
import type { Hub } from '../hub.ts';
import { notifyOfEvents } from '../notifications/queue.ts';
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
    await recordAgentReport(tx, cluster, batch);
    await storeStatuses(tx, cluster, items);
    if (fullReport) await trackFullReport(tx, cluster, fullReport, items);
    await assignTeams(tx, hub, cluster);
    await noteReadiness(tx, cluster);
    return rerunIfInputsChanged(tx, cluster);
  });
  if (isRunDue) hub.wakeRecommender();
  return { accepted: items.length };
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
