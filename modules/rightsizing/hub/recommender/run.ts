import { BULK, setBounds } from '../../../../db/bounds.ts';
import { databaseTime, type Transaction } from '../../../../db/database.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import { thinHistory } from '../../../../db/rightsizing/recommendations.ts';
import { storedInventoryCounts, storeResults } from '../../../../db/rightsizing/run-results.ts';
import {
  failRun,
  finishRun,
  holdClaim,
  rerunIfInputsChanged,
  type Claim,
} from '../../../../db/rightsizing/schedule.ts';
import { historyStore, openHistory } from '../../../../db/rightsizing/usage-history.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { noteReadiness } from '../../../fleet/hub/readiness/history.ts';
import { withRepricing } from '../../domain/pricing/rates.ts';
import { countInventory, describeDrop, DROP_MUST_LAST } from '../../domain/sizing/inventory-guard.ts';
import { DEFAULT_SETTINGS } from '../../domain/sizing/profiles.ts';
import type { InputsOf } from '../../domain/sizing/sizing-inputs.ts';
import { sizeCluster, type SizedCluster } from '../../shared/size-cluster.ts';
import { reviewApprovals } from '../automation/lapses.ts';
import type { RightsizingHub } from '../context.ts';
import { enforcePolicies, readSizingInputs } from '../policy/enforcement.ts';
import { readRecommenderRules } from '../settings.ts';
import { assignTeams, recordTotals } from '../teams.ts';
import { discardHistory, fingerprintOf } from './history.ts';
import type { OpenedSource } from './source.ts';
import { sizeOnThread, type Work } from './thread/size.ts';

/** Seconds. A run waits out a change to the whole fleet, and does not throw its work away. */
const WAIT_FOR_CLUSTER = 10 * MINUTE;

export type RunOutcome =
  | { result: 'succeeded'; workloads: number; warnings: string[] }
  | { result: 'failed'; error: string }
  /** The cluster was deleted or bound anew, or another replica took over. */
  | { result: 'superseded' };

interface SizedWithHistory extends SizedCluster {
  historyId?: string;
}

/**
 * Sizes one cluster and stores the result. After any failure, the earlier recommendations stand. Usage is read up to
 * `until`, which is the present unless given.
 */
export async function runClaim(
  hub: RightsizingHub,
  claim: Claim,
  signal: AbortSignal,
  until?: number,
): Promise<RunOutcome> {
  const { db } = hub;
  const cluster = await getCluster(db, EVERYTHING, claim.cluster);
  const now = await databaseTime(db);
  const { inputsOf, inUse } = await readSizingInputs(db, cluster.name);
  const { profiles, retention } = await readRecommenderRules(hub);
  const request = {
    now,
    until: until ?? now,
    namespaces: [],
    settings: DEFAULT_SETTINGS,
    profiles,
    otherProfiles: inUse,
  };
  try {
    const source = await hub.openSource(cluster, signal);
    const sized = await size({ hub, claim, signal }, source, request, inputsOf);
    if (!sized) return { result: 'superseded' };
    return await db.transaction((tx) => store(tx, { hub, claim, retention }, sized, inputsOf));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    await failRun(db, claim, error.message);
    return { result: 'failed', error: error.message };
  }
}

/** Undefined when the claim has been lost. */
async function size(
  { hub, claim, signal }: { hub: RightsizingHub; claim: Claim; signal: AbortSignal },
  source: OpenedSource,
  request: Work['request'],
  inputsOf: InputsOf,
): Promise<SizedWithHistory | undefined> {
  const { origin } = source;
  const prices: Work['prices'] = (found) => hub.extensions.one('pricesForRun')(claim.cluster, found);
  const inputs: Work['inputs'] = (workloads) => Promise.resolve(workloads.map(inputsOf));
  if (!origin) return sizeCluster(withRepricing(source, prices), { ...request, inputs });
  if ('sample' in origin) return sizeOnThread({ origin, request, prices, inputs }, signal);

  const historyId = await hub.db.transaction(async (tx) => {
    await setBounds(tx, { lock: WAIT_FOR_CLUSTER, statement: WAIT_FOR_CLUSTER });
    return (await holdClaim(tx, claim)) && openHistory(tx, claim.cluster, fingerprintOf(origin));
  });
  if (!historyId) return undefined;
  const history = historyStore(hub.db, historyId);
  return { ...(await sizeOnThread({ origin: { ...origin, history }, request, prices, inputs }, signal)), historyId };
}

async function store(
  tx: Transaction,
  { hub, claim, retention }: { hub: RightsizingHub; claim: Claim; retention: number },
  { workloads, warnings, historyId }: SizedWithHistory,
  inputsOf: InputsOf,
): Promise<RunOutcome> {
  await setBounds(tx, { ...BULK, lock: WAIT_FOR_CLUSTER });
  const held = await holdClaim(tx, claim);
  if (!held) return { result: 'superseded' };

  const drop = describeDrop(await storedInventoryCounts(tx, claim.cluster), countInventory(workloads));
  if (drop && held.dropLasted < DROP_MUST_LAST) {
    const error =
      `Only ${drop}. That is more often a broken kube-state-metrics than a real change, so the earlier ` +
      `recommendations stand until it has lasted ${DROP_MUST_LAST / MINUTE} minutes.`;
    await failRun(tx, claim, error, { isDrop: true });
    return { result: 'failed', error };
  }

  await storeResults(tx, claim.cluster, workloads, inputsOf);
  await assignTeams(hub, tx, claim.cluster);
  await enforcePolicies(hub, tx, { cluster: claim.cluster, unresolved: true });
  await reviewApprovals(hub, tx, claim.cluster);
  await hub.extensions.run('onRunStored', tx, claim.cluster, workloads);
  await recordTotals(hub, tx, claim.cluster);
  await thinHistory(tx, claim.cluster, retention);
  // Only now, so that a mistake in a binding can be put right without losing what the store no longer has.
  await discardHistory(tx, EVERYTHING, { cluster: claim.cluster, except: historyId });
  await finishRun(tx, claim, warnings);
  await rerunIfInputsChanged(tx, claim.cluster);
  await noteReadiness(hub.fleet, tx, claim.cluster);
  return { result: 'succeeded', workloads: workloads.length, warnings };
}
