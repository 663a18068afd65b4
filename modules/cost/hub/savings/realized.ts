import {
  listClusterTotals,
  sumEarlierHours,
  sumFigures,
  type RealizedFilter,
} from '../../../../db/cost/savings/realized.ts';
import { databaseTime, inSnapshot, type Db } from '../../../../db/database.ts';
import type { RealizedSavings, RealizedStep } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { alignDown, DAY, formatTime } from '../../../../platform/domain/time.ts';
import type { Period } from '../../../notifications/domain/digest.ts';
import type { Digest } from '../../../notifications/domain/message.ts';
import { cents } from '../../../rightsizing/domain/sizing/savings.ts';
import { parseRealizedRange } from '../../domain/savings/ranges.ts';
import { describeRealized, firstHourOf } from '../../domain/savings/series.ts';

export async function readRealized(
  db: Db,
  scope: Scope,
  filter: RealizedFilter,
  chart: { from?: string; to?: string; step: RealizedStep },
): Promise<RealizedSavings> {
  const now = await databaseTime(db);
  const range = { ...parseRealizedRange(chart, chart.step, now), step: chart.step };
  const stored = await inSnapshot(db, async (snapshot) => ({
    totals: await listClusterTotals(snapshot, scope, filter),
    figures: await sumFigures(snapshot, scope, filter, range),
  }));
  return describeRealized(stored, range, now);
}

/**
 * USD in the hours that begin in the range, so ranges that adjoin share none. An end in a month that is rolled up
 * moves to the start of its day. `since` is the first hour with a change in force, whatever the range.
 */
export async function realizedBetween(
  db: Db,
  scope: Scope,
  { from, to }: TimeRange,
): Promise<{ usd: number; since?: number }> {
  const days = await sumFigures(db, scope, {}, { from: alignDown(from, DAY), to: alignDown(to, DAY), step: 'month' });
  const ends = (await sumEarlierHours(db, scope, to)) - (await sumEarlierHours(db, scope, from));
  return {
    usd: cents(sumOf(days, ({ cpuUSD, memoryUSD }) => cpuUSD + memoryUSD) + ends),
    since: firstHourOf(await listClusterTotals(db, scope, {})),
  };
}

export async function digestOfSavings(
  db: Db,
  scope: Scope,
  { previousFrom, from, to }: Period,
): Promise<Digest['realizedSavings']> {
  const { usd, since } = await realizedBetween(db, scope, { from, to });
  if (since === undefined) return undefined;
  const previous = await realizedBetween(db, scope, { from: previousFrom, to: from });
  return { periodUSD: usd, previousPeriodUSD: previous.usd, since: formatTime(since) };
}
