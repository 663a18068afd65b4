import type { HourlyRates, RunRates } from '../../../modules/cost/domain/savings/rates.ts';
import type { TimeRange } from '../../../platform/domain/time-range.ts';
import type { Db, Transaction } from '../../database.ts';
import { whereDuring, type Query } from '../../sql.ts';
import { seconds } from './figures.ts';

const RATES = 'cpu_rate as "cpuCoreHourUSD", memory_rate as "memoryGiBHourUSD"';

function runRates(db: Db, cluster: string): Query {
  return db('run_rates')
    .where({ cluster })
    .select(db.raw(`${seconds('time')} as time, ${RATES}`));
}

/** Oldest first. */
export async function listRunRates(db: Db, cluster: string): Promise<RunRates[]> {
  return (await runRates(db, cluster).orderBy('run_rates.time')) as RunRates[];
}

/** After fixed rates and the discount. Undefined before the first run. */
export async function latestRunRates(db: Db, cluster: string): Promise<RunRates | undefined> {
  const [latest] = (await runRates(db, cluster).orderBy('run_rates.time', 'desc').limit(1)) as RunRates[];
  return latest;
}

export async function insertRunRates(tx: Transaction, cluster: string, rates: HourlyRates): Promise<void> {
  await tx('run_rates')
    .insert({
      cluster,
      time: tx.raw('clock_timestamp()'),
      cpu_rate: rates.cpuCoreHourUSD,
      memory_rate: rates.memoryGiBHourUSD,
    })
    .onConflict()
    .ignore();
}

/** Offers rates for each hour of the range, and returns those that hold: an hour keeps the first that it was given. */
export async function fixHourlyRates(
  db: Db,
  cluster: string,
  range: TimeRange,
  offered: readonly HourlyRates[],
): Promise<HourlyRates[]> {
  await db.raw(
    `insert into realized_hours (cluster, hour, cpu_rate, memory_rate)
     select ?, to_timestamp(?) + (nth - 1) * interval '1 hour', cpu, memory
     from unnest(?::float8[], ?::float8[]) with ordinality as offered (cpu, memory, nth)
     on conflict do nothing`,
    [cluster, range.from, offered.map((one) => one.cpuCoreHourUSD), offered.map((one) => one.memoryGiBHourUSD)],
  );
  return whereDuring(db('realized_hours').where({ cluster }), 'hour', range)
    .orderBy('hour')
    .select<HourlyRates[]>(db.raw(RATES));
}
