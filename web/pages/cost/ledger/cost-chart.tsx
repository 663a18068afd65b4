import type { ReactNode } from 'react';
import type { LedgerRow } from '../../../../generated/models.ts';
import { groupBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { DAY, parseTime } from '../../../../platform/domain/time.ts';
import { RankedChart } from '../../../kit/chart.tsx';
import { Card, Empty, format, Loaded, useApi, type Input } from '../../../kit/index.ts';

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

  const days = unique(wholeDays.map(({ from }) => from));
  const ranked = teams.map(([label, own]) => {
    const costs = new Map(own.map(({ from, totalUSD }) => [from, totalUSD]));
    return { label, points: days.map((day) => [parseTime(day), costs.get(day) ?? 0] as const) };
  });
  return <RankedChart label="Each team’s cost by day" bucket="day" ranked={ranked} format={format.roundDollars} />;
}
