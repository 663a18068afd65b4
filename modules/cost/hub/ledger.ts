import { listEntries } from '../../../db/cost/ledger.ts';
import { databaseTime, inSnapshot, type Db } from '../../../db/database.ts';
import type { Ledger, LedgerPeriod } from '../../../generated/models.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { ledgerRangeOf, periodsOf, tally } from '../domain/ledger.ts';

export interface LedgerQuery {
  from?: string;
  to?: string;
  period?: LedgerPeriod;
  team?: string[];
}

export function readLedger(db: Db, scope: Scope, query: LedgerQuery): Promise<Ledger> {
  const { period = 'total', team } = query;
  return inSnapshot(db, async (snapshot) => {
    const now = await databaseTime(snapshot);
    const range = ledgerRangeOf(query, now);
    const periods = periodsOf(range, period);
    const soFar = periods.filter(({ from }) => from < now).map(({ from, to }) => ({ from, to: Math.min(to, now) }));
    const entries = await listEntries(snapshot, scope, { periods: soFar, team });
    return { from: formatTime(range.from), to: formatTime(range.to), period, ...tally(periods, entries) };
  });
}
