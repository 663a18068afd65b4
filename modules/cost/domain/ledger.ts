import type { Ledger, LedgerFigures, LedgerPeriod, LedgerRow } from '../../../generated/models.ts';
import { compareText, groupBy, sumOf } from '../../../platform/domain/collections.ts';
import { formatCsv } from '../../../platform/domain/csv.ts';
import { parseBounds, parseRange, type TimeRange } from '../../../platform/domain/time-range.ts';
import { alignDown, DAY, formatTime, startOfMonth, WEEK } from '../../../platform/domain/time.ts';

export type Figure = keyof LedgerFigures;

/** What one source knows of one team in one period, which is given by its index. */
export interface Entry {
  period: number;
  team: string;
  figures: Partial<Omit<LedgerFigures, 'totalUSD'>>;
}

/** In the order of the CSV's columns. */
const DECIMALS: Record<Figure, number> = {
  cpuRequestedCoreHours: 4,
  cpuUsedCoreHours: 4,
  memoryRequestedGiBHours: 4,
  memoryUsedGiBHours: 4,
  requestedUSD: 2,
  usedUSD: 2,
  tenantHours: 4,
  tenantCpuCoreHours: 4,
  tenantMemoryGiBHours: 4,
  tenantStorageGiBHours: 4,
  tenantUSD: 2,
  deviceGrants: 0,
  deviceHours: 4,
  deviceWaitHours: 4,
  totalUSD: 2,
};

export const FIGURES = Object.keys(DECIMALS) as Figure[];

/** For how long a run's figures count when no other follows: a day more than the longest interval. */
export const FIGURES_HOLD_FOR = 8 * DAY;

const LONGEST_RANGE = 400 * DAY;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;

/** Rows are rounded first and added up afterwards, so the total is exactly their sum. */
export function tally(periods: readonly TimeRange[], entries: readonly Entry[]): Pick<Ledger, 'items' | 'total'> {
  const byPeriod = groupBy(entries, ({ period }) => period);
  const items = periods.flatMap(({ from, to }, index) =>
    [...groupBy(byPeriod.get(index) ?? [], ({ team }) => team)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([team, own]): LedgerRow => ({
        team,
        from: formatTime(from),
        to: formatTime(to),
        ...addUp(own.map(({ figures }) => figures)),
      }))
      .filter((row) => FIGURES.some((figure) => row[figure] > 0)),
  );
  return { items, total: addUp(items) };
}

function addUp(parts: readonly Partial<LedgerFigures>[]): LedgerFigures {
  const rounded = (figure: Figure, amount: number): number => Number(amount.toFixed(DECIMALS[figure]));
  const sums = Object.fromEntries(
    FIGURES.map((figure) => [
      figure,
      rounded(
        figure,
        sumOf(parts, (part) => part[figure] ?? 0),
      ),
    ]),
  ) as LedgerFigures;
  return { ...sums, totalUSD: rounded('totalUSD', sums.requestedUSD + sums.tenantUSD) };
}

export function ledgerCsv({ items }: Pick<Ledger, 'items'>): string {
  const columns = ['team', 'from', 'to', ...FIGURES] as const;
  return formatCsv([columns, ...items.map((row) => columns.map((column) => row[column]))]);
}

const NEXT_START: Record<LedgerPeriod, (time: number) => number> = {
  total: () => Infinity,
  month: (time) => startOfMonth(time, 1),
  week: (time) => alignDown(time - FIRST_MONDAY, WEEK) + FIRST_MONDAY + WEEK,
  day: (time) => alignDown(time, DAY) + DAY,
};

/** By default, this month so far. */
export function ledgerRangeOf(parameters: { from?: string; to?: string }, now: number): TimeRange {
  const { to = now + 1 } = parseBounds(parameters);
  return parseRange(
    { ...parameters, from: parameters.from ?? formatTime(startOfMonth(Math.max(0, to - 1))) },
    now,
    LONGEST_RANGE,
  );
}

/** They cover the range without a gap or an overlap. */
export function periodsOf(range: TimeRange, period: LedgerPeriod): TimeRange[] {
  const periods: TimeRange[] = [];
  for (let from = range.from; from < range.to;) {
    const to = Math.min(NEXT_START[period](from), range.to);
    periods.push({ from, to });
    from = to;
  }
  return periods;
}
