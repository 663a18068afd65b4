import type { ReactNode } from 'react';
import { groupBy, sumOf } from '../../../domain/collections.ts';
import { DAY, parseTime } from '../../../domain/time.ts';
import type { LedgerRow } from '../../../generated/models.ts';
import { CHART_COLORS } from '../../kit/chart-options.ts';
import { TimeChart, type Series } from '../../kit/chart.tsx';
import { Card, Empty, format, Loaded, useApi, type Input } from '../../kit/index.ts';

export function CostChart({ query }: { query: Input<'getLedger'>['query'] }): ReactNode {
  const read = useApi('getLedger', { query: { ...query, period: 'day' } }, { keepPrevious: true });
  return (
    <Card title="Cost by day">
      <Loaded read={read}>{({ items }) => <Lines rows={items} />}</Loaded>
    </Card>
  );
}

function Lines({ rows }: { rows: LedgerRow[] }): ReactNode {
  // A day that is not over would read as a drop.
  const wholeDays = rows.filter(({ from, to }) => parseTime(to) - parseTime(from) === DAY);
  const costOf = (own: LedgerRow[]): number => sumOf(own, ({ totalUSD }) => totalUSD);
  const teams = [...groupBy(wholeDays, ({ team }) => team)].sort(([, a], [, b]) => costOf(b) - costOf(a));
  if (teams.length === 0) return <Empty title="No whole day yet">A day is drawn once it is over.</Empty>;

  const days = [...groupBy(wholeDays, ({ from }) => from).keys()];
  const series = CHART_COLORS.flatMap((color, index): Series[] => {
    const [label, own] = teams[index] ?? [];
    if (label === undefined) return [];
    const costs = new Map(own?.map(({ from, totalUSD }) => [from, totalUSD]));
    return [{ label, color, points: days.map((day) => [parseTime(day), costs.get(day) ?? 0] as const) }];
  });
  return (
    <>
      <TimeChart label="Each team’s cost by day" bucket="day" series={series} format={format.roundDollars} />
      {teams.length > series.length && (
        <p className="sub">
          The {series.length} largest of {teams.length}.
        </p>
      )}
    </>
  );
}
