import { FIGURES_HOLD_FOR } from '../../modules/cost/domain/ledger.ts';
import { DEFAULT_RATES } from '../../modules/rightsizing/domain/sizing/savings.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { toDate } from '../../platform/domain/time.ts';
import { databaseTime, type Transaction } from '../database.ts';
import { latestRunRates } from './savings/rates.ts';

/** Ends the cluster's periods, and begins one for each team as its workloads stand. The caller has locked the cluster. */
export async function recordWorkloadPeriods(tx: Transaction, cluster: string): Promise<void> {
  const now = toDate(await databaseTime(tx));
  const { cpuCoreHourUSD, memoryGiBHourUSD } = (await latestRunRates(tx, cluster)) ?? DEFAULT_RATES;
  await tx('workload_periods')
    .where({ cluster })
    .where('ended_at', '>', now)
    .update({ ended_at: tx.raw('greatest(started_at, ?::timestamptz)', [now]) });

  const outsideQuotas = (column: string, quota: string): string => `coalesce(sum(${column}) filter (where not exists (
    select from tenant_periods t
    where (t.cluster, t.namespace) = (w.cluster, w.namespace) and t.ended_at is null and t.${quota} is not null)), 0)`;
  await tx.raw(
    `insert into workload_periods
       (cluster, team, started_at, ended_at, cpu_requested, cpu_used, memory_requested, memory_used, cpu_rate, memory_rate)
     select cluster, team, :now::timestamptz, greatest(:now::timestamptz, max(last_seen_at) + make_interval(secs => :hold)),
       ${outsideQuotas('cpu_requested', 'cpu_millicores')}, ${outsideQuotas('cpu_used', 'cpu_millicores')},
       ${outsideQuotas('memory_requested', 'memory_bytes')}, ${outsideQuotas('memory_used', 'memory_bytes')},
       :cpuCoreHourUSD::float8, :memoryGiBHourUSD::float8
     from workloads w where cluster = :cluster and deleted_at is null
     group by cluster, team`,
    { cluster, now, hold: FIGURES_HOLD_FOR, cpuCoreHourUSD, memoryGiBHourUSD },
  );
}

const ROWS_PER_INSERT = 200;

export interface WorkloadPeriodRow {
  cluster: string;
  team: string;
  started_at: Date;
  ended_at: Date;
  cpu_requested: number;
  memory_requested: number;
}

/** Whole rows, one for each team. */
export function firstWorkloadPeriods(tx: Transaction, cluster: string): Promise<WorkloadPeriodRow[]> {
  return tx('workload_periods')
    .where({ cluster, started_at: tx('workload_periods').where({ cluster }).min('started_at') })
    .select<WorkloadPeriodRow[]>();
}

/** Periods take their time from the database's clock. Only the sample writes into their past. */
export async function insertWorkloadPeriods(tx: Transaction, rows: WorkloadPeriodRow[]): Promise<void> {
  for (const batch of inBatches(rows, ROWS_PER_INSERT)) await tx('workload_periods').insert(batch);
}
