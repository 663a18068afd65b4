import type { Ledger, LedgerFigures, LedgerRow } from '../../../../generated/models.ts';
import { compareText, groupBy, sumOf } from '../../../../platform/domain/collections.ts';
import type { TimeRange } from '../../../../platform/domain/time-range.ts';
import { formatTime } from '../../../../platform/domain/time.ts';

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

export function addUp(parts: readonly Partial<LedgerFigures>[]): LedgerFigures {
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

/** A team's id, a time and a number need no quoting, and none can begin like a formula. */
export function ledgerCsv({ items }: Pick<Ledger, 'items'>): string {
  const columns = ['team', 'from', 'to', ...FIGURES] as const;
  return [columns, ...items.map((row) => columns.map((column) => row[column]))]
    .map((cells) => `${cells.join()}\n`)
    .join('');
}
