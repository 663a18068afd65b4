import type { ReactNode } from 'react';
import { parseTime } from '../../../domain/time.ts';
import type { SavingsTrend } from '../../../generated/models.ts';
import { CHART_COLORS } from '../../kit/chart-options.ts';
import { TimeChart, type Series } from '../../kit/chart.tsx';
import { Empty, format } from '../../kit/index.ts';

export function TrendChart({ trend, height }: { trend: SavingsTrend; height?: number }): ReactNode {
  const ranked = trend.series
    .filter(({ points }) => points.length > 0)
    .sort((a, b) => (b.points.at(-1)?.total ?? 0) - (a.points.at(-1)?.total ?? 0));
  if (ranked.length === 0) return <Empty title="No trend yet">Each run of the recommender adds a point.</Empty>;
  const series = CHART_COLORS.flatMap((color, index): Series[] => {
    const one = ranked[index];
    if (!one) return [];
    const points = one.points.map(({ time, total }) => [parseTime(time), total] as const);
    return [
      {
        label: one.cluster ?? one.team ?? 'Estimated savings a month',
        color,
        style: ranked.length > 1 ? 'line' : 'area',
        points,
      },
    ];
  });
  return (
    <>
      <TimeChart
        label="Estimated monthly savings over time"
        series={series}
        format={format.roundDollars}
        height={height}
      />
      {ranked.length > series.length && (
        <p className="sub">
          The {series.length} largest of {ranked.length}.
        </p>
      )}
    </>
  );
}
