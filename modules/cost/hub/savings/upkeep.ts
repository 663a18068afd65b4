// Keeps the tables of realized savings bounded. None of it changes a total.
import { listFoldable, readChanges, replaceChanges } from '../../../../db/cost/savings/changes.ts';
import { savingsExpiries } from '../../../../db/cost/savings/expiries.ts';
import { rollUpMonths } from '../../../../db/cost/savings/months.ts';
import { databaseTime, type Db } from '../../../../db/database.ts';
import { deleteExpired } from '../../../../db/retention.ts';
import { maxBy } from '../../../../platform/domain/collections.ts';
import { closingBalance } from '../../domain/savings/balance.ts';
import { OLDEST_EVENT, ROLL_UP_AFTER } from '../../domain/savings/horizons.ts';
import { bucketStart } from '../../domain/savings/ranges.ts';

const WORKLOADS_PER_STEP = 500;

export async function compactRealized(db: Db, signal: AbortSignal): Promise<void> {
  const now = await databaseTime(db);
  const inSteps = async (step: () => Promise<number>): Promise<void> => {
    while (!signal.aborted && (await step()) === WORKLOADS_PER_STEP);
  };
  const oldestOpenMonth = bucketStart(now - ROLL_UP_AFTER, 'month');
  await inSteps(() => db.transaction((tx) => rollUpMonths(tx, oldestOpenMonth, WORKLOADS_PER_STEP)));
  await inSteps(() => foldChanges(db, bucketStart(now - OLDEST_EVENT, 'day', -1)));
  for (const expiry of savingsExpiries(db)) await deleteExpired(db, expiry, signal);
}

/** No event can come between changes this old any more, so one that holds their balance replaces them. */
function foldChanges(db: Db, before: number): Promise<number> {
  return db.transaction(async (tx) => {
    const changes = await readChanges(tx, await listFoldable(tx, before, WORKLOADS_PER_STEP), before);
    const sums = [...changes].flatMap(([workloadId, own]) => {
      const last = maxBy(own, ({ time }) => time);
      return last ? [{ workloadId, id: last.id, time: last.time, ...closingBalance(own), resets: [] }] : [];
    });
    if (sums.length > 0) await replaceChanges(tx, sums, before);
    return sums.length;
  });
}
