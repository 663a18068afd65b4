import { supersedeApprovals } from '../../db/automation/approvals.ts';
import { getCluster } from '../../db/clusters/clusters.ts';
import { databaseTime, type Transaction } from '../../db/database.ts';
import { thinHistory } from '../../db/rightsizing/recommendations.ts';
import { censusOf, storedCensus, storeResults } from '../../db/rightsizing/run-results.ts';
import { failRun, finishRun, holdClaim, rerunIfInputsChanged, type Claim } from '../../db/rightsizing/schedule.ts';
import { readReportedInputs } from '../../db/sync/workload-statuses.ts';
import { EVERYTHING } from '../../domain/access/caller.ts';
import { describeDrop, DROP_MUST_LAST } from '../../domain/rightsizing/inventory-guard.ts';
import { DEFAULT_SETTINGS } from '../../domain/rightsizing/profiles.ts';
import type { ReportedInputs } from '../../domain/rightsizing/sizing-inputs.ts';
import { SourceError } from '../../domain/rightsizing/usage-source.ts';
import { MINUTE } from '../../domain/time.ts';
import type { Hub } from '../hub.ts';
import { withPrices } from '../pricing/prices.ts';
import { noteReadiness } from '../readiness/history.ts';
import { noteRunRates } from '../savings/inputs.ts';
import { readRecommenderRules } from '../settings/read.ts';
import { assignTeams } from '../teams/assignment.ts';
import { sizeCluster, type SizedCluster } from './size-cluster.ts';
import { recordTotals } from './totals.ts';

export type RunOutcome =
  | { result: 'succeeded'; workloads: number; warnings: string[] }
  | { result: 'failed'; error: string }
  /** The cluster was deleted or bound anew, or another replica took over. */
  | { result: 'superseded' };

/** Sizes one cluster and stores the result. After any failure, the earlier recommendations stand. */
export async function runClaim(hub: Hub, claim: Claim, signal: AbortSignal): Promise<RunOutcome> {
  const { db } = hub;
  const cluster = await getCluster(db, EVERYTHING, claim.cluster);
  const now = await databaseTime(db);
  const reported = await readReportedInputs(db, cluster.name);
  const { profiles, retention } = await readRecommenderRules(hub);
  try {
    const source = await withPrices(hub, cluster, await hub.datasources.open(cluster, signal));
    const sized = await sizeCluster(source, {
      now,
      until: now,
      namespaces: [],
      settings: DEFAULT_SETTINGS,
      profiles,
      reported,
    });
    return await db.transaction((tx) => store(tx, { hub, claim, retention }, sized, reported));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    await failRun(db, claim, error.message);
    return { result: 'failed', error: error.message };
  }
}

async function store(
  tx: Transaction,
  { hub, claim, retention }: { hub: Hub; claim: Claim; retention: number },
  { workloads, warnings }: SizedCluster,
  reported: ReportedInputs,
): Promise<RunOutcome> {
  const held = await holdClaim(tx, claim);
  if (!held) return { result: 'superseded' };

  const drop = describeDrop(await storedCensus(tx, claim.cluster), censusOf(workloads));
  if (drop && held.dropLasted < DROP_MUST_LAST) {
    const error =
      `Only ${drop}. That is more often a broken kube-state-metrics than a real change, so the earlier ` +
      `recommendations stand until it has lasted ${DROP_MUST_LAST / MINUTE} minutes.`;
    await failRun(tx, claim, error, { isDrop: true });
    return { result: 'failed', error };
  }

  await storeResults(tx, claim.cluster, workloads, reported);
  await supersedeApprovals(tx, { cluster: claim.cluster });
  await assignTeams(tx, hub, claim.cluster);
  await noteRunRates(tx, claim.cluster, workloads);
  await recordTotals(tx, claim.cluster);
  await thinHistory(tx, claim.cluster, retention);
  await finishRun(tx, claim, warnings);
  await rerunIfInputsChanged(tx, claim.cluster);
  await noteReadiness(tx, claim.cluster);
  return { result: 'succeeded', workloads: workloads.length, warnings };
}
