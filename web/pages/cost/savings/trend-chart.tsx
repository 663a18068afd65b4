import type { ReactNode } from 'react';
import type { SavingsTrend } from '../../../../generated/models.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { RankedChart } from '../../../kit/chart.tsx';
import { Empty, format } from '../../../kit/index.ts';

export function TrendChart({ trend, height }: { trend: SavingsTrend; height?: number }): ReactNode {
  const drawn = trend.series
    .filter(({ points }) => points.length > 0)
    .sort((a, b) => (b.points.at(-1)?.total ?? 0) - (a.points.at(-1)?.total ?? 0));
  if (drawn.length === 0) return <Empty title="No trend yet">Each run of the recommender adds a point.</Empty>;
  const ranked = drawn.map(({ cluster, team, points }) => ({
    label: cluster ?? team ?? 'Estimated savings a month',
    style: drawn.length > 1 ? ('line' as const) : ('area' as const),
    points: points.map(({ time, total }) => [parseTime(time), total] as const),
  }));
  return (
    <RankedChart
      label="Estimated monthly savings over time"
      ranked={ranked}
      format={format.roundDollars}
      height={height}
    />
  );
}
