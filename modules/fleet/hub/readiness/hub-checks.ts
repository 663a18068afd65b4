// Runs the hub's own checks for the clusters that are due.
import { databaseTime } from '../../../../db/database.ts';
import { findCluster, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { getDatasource } from '../../../../db/fleet/datasources.ts';
import { listDueChecks, storeChecks, type DueChecks } from '../../../../db/fleet/readiness/checks.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { workInLanes, type Lanes } from '../../../../platform/hub/lanes.ts';
import { SAMPLE_DATASOURCE } from '../../domain/binding.ts';
import { toChecks, unknown, type Finding, type Findings } from '../../domain/readiness/finding.ts';
import { checkPrices } from '../../domain/readiness/node-checks.ts';
import { notChecked, OF_THE_SAMPLE, unreachable } from '../../domain/readiness/store-checks.ts';
import type { FleetHub } from '../context.ts';
import { noteReadiness } from './history.ts';
import { inspectStore } from './inspection.ts';

const CHECK_EVERY = HOUR;
/** A short outage of the store must not close the gate for an hour. */
const WHILE_FAILING_EVERY = 5 * MINUTE;
const PACE = { atOnce: 4, slowAfter: 5, againAfter: 5 };

export async function runDueChecks(hub: FleetHub, stopping: AbortSignal): Promise<void> {
  const startDue = async (lanes: Lanes): Promise<void> => {
    for (const due of await listDueChecks(hub.db)) {
      lanes.start(due.cluster, async () => {
        if (!stopping.aborted) await checkCluster(hub, due, stopping);
      });
    }
  };
  const onError = (err: unknown, cluster: string): void => {
    if (!stopping.aborted) hub.log.error({ err, cluster }, 'readiness checks broke off and will be tried again');
  };
  await workInLanes({ ...PACE, startDue, onError }, stopping);
  hub.wakeJobs();
}

async function checkCluster(hub: FleetHub, due: DueChecks, signal: AbortSignal): Promise<void> {
  const { db } = hub;
  const cluster = await findCluster(db, EVERYTHING, due.cluster);
  if (!cluster) return;
  const now = await databaseTime(db);
  const findings = await checkMetrics(hub, cluster, now, signal);
  const obstacle = (['datasource.reachable', 'metrics.cluster-label'] as const).find(
    (id) => findings[id]?.outcome === 'problem',
  );
  const prices = obstacle ? notChecked(obstacle) : await checkPricing(hub, cluster, signal);
  const checks = toChecks({ ...findings, 'pricing.coverage': prices }, now);
  const dueIn = checks.some(({ status }) => status === 'fail') ? WHILE_FAILING_EVERY : CHECK_EVERY;
  await db.transaction(async (tx) => {
    if (await storeChecks(tx, due, checks, dueIn)) await noteReadiness(hub, tx, cluster.name);
  });
}

async function checkMetrics(
  hub: FleetHub,
  { name, metrics: binding }: ClusterRow,
  now: number,
  signal: AbortSignal,
): Promise<Findings> {
  if (binding.datasourceId === SAMPLE_DATASOURCE) {
    const exists = hub.extensions
      .one('sampleClusters')()
      .some((cluster) => cluster.name === name);
    return exists ? OF_THE_SAMPLE : unreachable(`The sample fleet has no cluster named ${name}.`, 'prometheus');
  }
  const window = await hub.extensions.one('historyNeeded')(name);
  const datasource = await getDatasource(hub.db, binding.datasourceId);
  return (await inspectStore(hub, { datasource, binding, window, now }, signal)).findings;
}

async function checkPricing(hub: FleetHub, cluster: ClusterRow, signal: AbortSignal): Promise<Finding> {
  try {
    return checkPrices(await hub.extensions.one('priceCoverage')(cluster, signal));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return unknown(error.message);
  }
}
