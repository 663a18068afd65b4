// Reads each cluster's nodes, prices them and stores the result. Everything else about prices reads what is stored.
import * as stored from '../../../../db/cost/cluster-prices.ts';
import { forgetDeletedClusters } from '../../../../db/cost/cluster-prices.ts';
import { recordNodeCost } from '../../../../db/cost/node-costs.ts';
import { databaseTime, type Transaction } from '../../../../db/database.ts';
import { holdCluster, listClusters, type ClusterRow } from '../../../../db/fleet/clusters.ts';
import { deleteExpired } from '../../../../db/retention.ts';
import { makeDue } from '../../../../db/rightsizing/schedule.ts';
import type { PricingPeriod } from '../../../../generated/models.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { DAY, MINUTE } from '../../../../platform/domain/time.ts';
import { workInLanes, type Lanes } from '../../../../platform/hub/lanes.ts';
import { LOCAL_DATASOURCE } from '../../../fleet/domain/binding.ts';
import { hasRates, type QuotedNode } from '../../../rightsizing/domain/pricing/nodes.ts';
import { countSources, meanRates } from '../../../rightsizing/domain/pricing/rates.ts';
import { NodeCatalog } from '../../adapters/pricing/catalog.ts';
import { readNodes, readQuotes, type Place } from '../../adapters/pricing/node-series.ts';
import { runningPrices } from '../../domain/pricing/nodes.ts';
import { fillFromSeries } from '../../domain/pricing/quote.ts';
import { gradeOf } from '../../domain/pricing/settings.ts';
import type { CostHub } from '../context.ts';
import { cached } from './cache.ts';
import { curState, refreshExportedCurStatus } from './cur.ts';
import { placesOf } from './places.ts';

export const COST_HISTORY = 400 * DAY;
export const REFRESH_JOB = 'node-prices';
export const REFRESH_EVERY = 5 * MINUTE;

const PACE = { atOnce: 4, slowAfter: 10, againAfter: REFRESH_EVERY };
/** For a caller who waits. The job has no such limit. */
const PATIENCE_MS = 20_000;
const LIFETIMES = {
  file: { freshFor: 0, retryAfter: 0, keepFor: Number.MAX_SAFE_INTEGER },
  aws: { freshFor: DAY, retryAfter: 15 * MINUTE, keepFor: 7 * DAY },
};

interface Pass {
  began: number;
  catalog: NodeCatalog;
  curPeriod?: PricingPeriod;
  signal: AbortSignal;
}

/** A cluster whose store fails keeps what it had, and delays no other. */
export function refreshPrices(hub: CostHub, signal: AbortSignal): Promise<void> {
  const startDue = async (lanes: Lanes): Promise<void> => {
    await refreshExportedCurStatus(hub, signal);
    const pass = await beginPass(hub, signal);
    for (const cluster of await listClusters(hub.db, EVERYTHING)) {
      lanes.start(cluster.name, async () => {
        if (!signal.aborted) await refreshCluster(hub, cluster, pass);
      });
    }
  };
  const onError = (error: unknown, cluster: string): void => {
    const cause = error instanceof SourceError ? { error: error.message } : { err: error };
    if (!signal.aborted) hub.log.warn({ cluster, ...cause }, 'could not price the nodes, and will try again');
  };
  return workInLanes({ ...PACE, startDue, onError }, signal);
}

/** For a caller that cannot wait for the job. Throws a SourceError when the store fails or takes too long. */
export async function refreshNow(hub: CostHub, cluster: ClusterRow, stopping?: AbortSignal): Promise<QuotedNode[]> {
  if (!(await hub.fleet.datasources.clientOf(cluster.metrics.datasourceId))) return [];
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const signal = stopping ? AbortSignal.any([stopping, timeout]) : timeout;
  try {
    // No other store's cluster is kept waiting for the local one.
    if (cluster.metrics.datasourceId === LOCAL_DATASOURCE) await refreshExportedCurStatus(hub, signal);
    return await refreshCluster(hub, cluster, await beginPass(hub, signal));
  } catch (error) {
    throw timeout.aborted
      ? new SourceError(`The nodes and their prices were not read in ${PATIENCE_MS / 1000}s.`)
      : error;
  }
}

async function beginPass(hub: CostHub, signal: AbortSignal): Promise<Pass> {
  const { priceFile, aws, awsEndpoint } = hub.options;
  const began = await databaseTime(hub.db);
  const { rates, status } = await curState(hub);
  const catalog = new NodeCatalog({
    priceFile,
    aws,
    access: { destinations: hub.destinations, endpoint: awsEndpoint, signal },
    effective: rates,
    now: began,
    fetch: ({ kind, name }, read) => cached(hub, name, LIFETIMES[kind], read),
  });
  return { began, catalog, curPeriod: status?.period, signal };
}

async function refreshCluster(hub: CostHub, cluster: ClusterRow, pass: Pass): Promise<QuotedNode[]> {
  const places = await placesOf(hub, cluster, pass.signal);
  if (!places) return [];
  const own = await pass.catalog.quote(await readNodes(places.nodes), cluster.region ?? undefined);
  const nodes = await withSeries(hub, own, places.prices);
  const prices = { cluster: cluster.name, nodes, rates: meanRates(nodes, pass.curPeriod) ?? null };
  if (await hub.db.transaction((tx) => store(tx, cluster, prices, pass))) hub.wakeJobs();
  return nodes;
}

/** The local store may be down while the cluster's is not. The prices that are known are worth storing then too. */
async function withSeries({ log }: CostHub, own: QuotedNode[], places: Place[]): Promise<QuotedNode[]> {
  let nodes = fillFromSeries(own, []);
  for (const place of places) {
    if (nodes.length > 0 && nodes.every(hasRates)) break;
    try {
      nodes = fillFromSeries(nodes, await readQuotes(place));
    } catch (error) {
      if (!(error instanceof SourceError) || place.client === places[0]?.client) throw error;
      log.warn({ error: error.message }, 'could not read the price series of the local store');
      break;
    }
  }
  return nodes;
}

/** Says whether a run was queued. */
async function store(
  tx: Transaction,
  cluster: ClusterRow,
  prices: stored.ClusterPrices,
  { began }: Pass,
): Promise<boolean> {
  const { name, version, metrics: binding } = cluster;
  if ((await holdCluster(tx, EVERYTHING, name))?.version !== version) return false;
  const lastRun = await stored.lockPrices(tx, name);
  const sources = countSources(prices.nodes.filter(({ isRunning }) => isRunning));
  if (!(await stored.storeClusterPrices(tx, prices, { binding, sources, began }))) return false;

  const costs = runningPrices(prices.nodes).map(({ hourlyUSD }) => hourlyUSD);
  if (costs.length > 0) await recordNodeCost(tx, name, sumOf(costs, Number));

  const grade = gradeOf(prices.rates ?? undefined);
  if (lastRun.grade === null || grade <= lastRun.grade) return false;
  await stored.noteRun(tx, name, grade);
  await makeDue(tx, EVERYTHING, name);
  return true;
}

export async function deleteOldPrices({ db }: CostHub, signal?: AbortSignal): Promise<void> {
  await deleteExpired(db, { table: 'node_cost_hours', column: 'hour', keepFor: COST_HISTORY }, signal);
  await deleteExpired(db, { table: 'price_lists', column: 'tried_at', keepFor: 30 * DAY }, signal);
  await forgetDeletedClusters(db);
}
