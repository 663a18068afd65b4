import type { Scope } from '../../platform/domain/caller.ts';
import type { Db } from '../database.ts';
import { scoped, whereDuring } from '../sql.ts';

export interface HourlyCost {
  /** The start of the hour. */
  time: number;
  hourlyUSD: number;
}

/** Adds one reading of what the running nodes cost to the mean of the present hour. */
export async function recordNodeCost(db: Db, cluster: string, hourlyUSD: number): Promise<void> {
  await db.raw(
    `insert into node_cost_hours as known (cluster, hour, hourly_usd, samples)
     values (?, date_trunc('hour', now(), 'UTC'), ?, 1)
     on conflict (cluster, hour) do update set
       hourly_usd = known.hourly_usd + (excluded.hourly_usd - known.hourly_usd) / (known.samples + 1),
       samples = known.samples + 1`,
    [cluster, hourlyUSD],
  );
}

export async function listNodeCosts(
  db: Db,
  scope: Scope,
  cluster: string,
  range: { from: number; to: number },
): Promise<HourlyCost[]> {
  const hours = scoped(db, 'node_cost_hours', scope, { cluster: 'cluster' }).where({ cluster });
  return whereDuring(hours, 'hour', range)
    .orderBy('hour')
    .select<HourlyCost[]>(db.raw('extract(epoch from hour)::float8 as time'), 'hourly_usd as hourlyUSD');
}
