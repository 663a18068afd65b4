import { periodChanges, type Holding } from '../../modules/tenants/domain/periods.ts';
import type { Observation } from '../../modules/tenants/domain/stored.ts';
import { inBatches } from '../../platform/domain/collections.ts';
import { toDate } from '../../platform/domain/time.ts';
import { databaseTime, type Transaction } from '../database.ts';
import type { Query } from '../sql.ts';
import { toAmountColumns, toAmounts, type AmountColumns } from './amounts.ts';

type Row = Omit<Holding, 'quota'> & AmountColumns;

const ROWS_PER_INSERT = 500;

/** Ends and begins periods so that the open ones match `observed`. The caller holds `lockTenantsOf`. */
export async function recordPeriods(tx: Transaction, cluster: string, observed: readonly Observation[]): Promise<void> {
  const open = (): Query => tx('tenant_periods').where({ cluster }).whereNull('ended_at');
  const { ended, begun } = periodChanges((await open().select<Row[]>()).map(toHolding), observed);
  if (ended.length + begun.length === 0) return;

  // Not now(): a transaction that waited for the lock began before the periods that it finds.
  const time = toDate(await databaseTime(tx));
  await open()
    .whereIn(
      'tenant',
      ended.map(({ tenant }) => tenant),
    )
    .update({ ended_at: tx.raw('greatest(started_at, ?::timestamptz)', [time]) });
  const rows = begun.map(({ quota, ...rest }) => ({ ...rest, ...toAmountColumns(quota), cluster, started_at: time }));
  for (const batch of inBatches(rows, ROWS_PER_INSERT)) await tx('tenant_periods').insert(batch);
}

function toHolding(row: Row): Holding {
  const { tenant, uid, namespace, team, asleep } = row;
  return { tenant, uid, namespace, team, quota: toAmounts(row), asleep };
}

/** Only the sample writes into the past. */
export async function backdateTenantPeriod(tx: Transaction, uid: string, since: number): Promise<void> {
  await tx('tenant_periods')
    .where({ uid })
    .update({ started_at: toDate(since) });
}
