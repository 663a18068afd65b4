// Runs of a hub as of moments in the past, and what a run without any history says at the same moments.
import { randomUUID } from 'node:crypto';
import { expect } from 'chai';
import { DEFAULT_SETTINGS } from '../../../../modules/rightsizing/domain/sizing/profiles.ts';
import { runClaim } from '../../../../modules/rightsizing/hub/recommender/run.ts';
import { readRecommenderRules } from '../../../../modules/rightsizing/hub/settings.ts';
import { sizeCluster } from '../../../../modules/rightsizing/shared/size-cluster.ts';
import { eventually } from '../../../support/programs.ts';
import { sourceAt } from '../../../support/stores.ts';

/** Holds the claim itself, so that the hub's own loop starts no run as of now. */
export async function claimRun({ db }, cluster) {
  const id = randomUUID();
  const later = new Date(Date.now() + 3_600_000);
  const claim = { claim_id: id, claimed_at: new Date(), claimed_until: later, due_at: later };
  await eventually(() => db('recommender_schedule').where({ cluster }).whereNull('claim_id').update(claim));
  return { id, cluster };
}

export async function runAt(hub, cluster, until) {
  return runClaim(hub.modules.rightsizing, await claimRun(hub, cluster), new AbortController().signal, until);
}

const comparable = (recommendation) =>
  JSON.parse(JSON.stringify({ ...recommendation, id: undefined, generatedAt: undefined, cluster: undefined }));

/** By workload name. */
export async function adviceAt(hub, cluster, until) {
  const outcome = await runAt(hub, cluster, until);
  expect(outcome.result, outcome.error).to.equal('succeeded');
  const current = hub.db('workloads').where({ cluster, deleted_at: null }).select('recommendation_id');
  const items = await hub.db('recommendations').whereIn('id', current).pluck('body');
  return Object.fromEntries(items.map((one) => [one.workload.name, comparable(one)]));
}

export async function coldAdviceAt(hub, { url, ...options }, binding, until) {
  const { profiles } = await readRecommenderRules(hub.modules.rightsizing);
  const request = { now: until, until, namespaces: [], settings: DEFAULT_SETTINGS, profiles };
  const { workloads } = await sizeCluster(sourceAt(url, binding, options), request);
  return Object.fromEntries(
    workloads.flatMap(({ workload, advice }) => (advice ? [[workload.name, comparable(advice.recommendation)]] : [])),
  );
}
