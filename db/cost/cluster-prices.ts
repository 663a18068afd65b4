// Each cluster's nodes with their prices, as last read, and the rates that its last run used.
import type { ClusterPricingRates, MetricsBinding, PricingRateSource } from '../../generated/models.ts';
import type { QuotedNode } from '../../modules/rightsizing/domain/pricing/nodes.ts';
import type { Rates } from '../../modules/rightsizing/domain/sizing/savings.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, scoped, whereSet, type Query } from '../sql.ts';

export interface ClusterPrices {
  cluster: string;
  nodes: QuotedNode[];
  /** Before any fixed rate or discount. */
  rates: Rates | null;
}

export interface LastRun {
  /** See `gradeOf`. Null before the first run. */
  grade: number | null;
  /** The last that came from priced nodes, and the seconds since. */
  rates: Rates | null;
  age: number | null;
}

/** What was read through an earlier binding describes other nodes. */
function readWithin(db: Db, scope: Scope, maxAge: number): Query {
  return scoped(db, 'cluster_prices', scope, { cluster: 'cluster' })
    .join('clusters', 'clusters.name', 'cluster_prices.cluster')
    .whereNull('clusters.deleted_at')
    .whereRaw('cluster_prices.binding = clusters.metrics')
    .where('read_at', '>', fromNow(db, -maxAge))
    .orderBy('cluster');
}

export async function listClusterPrices(
  db: Db,
  scope: Scope,
  { cluster, maxAge }: { cluster?: string; maxAge: number },
): Promise<ClusterPrices[]> {
  const query = whereSet(readWithin(db, scope, maxAge), { cluster });
  return query.select<ClusterPrices[]>('cluster', 'nodes', 'rates');
}

export async function listRateSources(db: Db, scope: Scope, maxAge: number): Promise<ClusterPricingRates[]> {
  return readWithin(db, scope, maxAge).select<ClusterPricingRates[]>('cluster', 'sources');
}

/** A run and a refresh take turns here, so new prices are either seen by the run or queue another. */
export async function lockPrices(tx: Transaction, cluster: string): Promise<LastRun> {
  await tx('cluster_prices').insert({ cluster }).onConflict('cluster').ignore();
  return tx('cluster_prices')
    .where({ cluster })
    .forUpdate()
    .first<LastRun>(
      'run_grade as grade',
      'run_rates as rates',
      tx.raw('extract(epoch from now() - run_rates_at)::float8 as age'),
    );
}

/** False when a read that began later is stored already. */
export async function storeClusterPrices(
  tx: Transaction,
  { cluster, nodes, rates }: ClusterPrices,
  { binding, sources, began }: { binding: MetricsBinding; sources: PricingRateSource[]; began: number },
): Promise<boolean> {
  const stored = await tx('cluster_prices')
    .where({ cluster })
    .whereRaw('(read_at is null or read_at <= ?)', [toDate(began)])
    .update({
      binding: JSON.stringify(binding),
      read_at: toDate(began),
      nodes: JSON.stringify(nodes),
      sources: JSON.stringify(sources),
      rates: rates && JSON.stringify(rates),
    });
  return stored > 0;
}

/** Without `rates` the earlier ones stay, and go on ageing. */
export async function noteRun(tx: Transaction, cluster: string, grade: number, rates?: Rates): Promise<void> {
  await tx('cluster_prices')
    .where({ cluster })
    .update({ run_grade: grade, run_rates: rates && JSON.stringify(rates), run_rates_at: rates && tx.fn.now() });
}

export async function forgetDeletedClusters(db: Db): Promise<void> {
  await db('cluster_prices').whereIn('cluster', db('clusters').whereNotNull('deleted_at').select('name')).delete();
}
