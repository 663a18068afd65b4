import type { ReactNode } from 'react';
import type { NodeCostPoint } from '../../../../generated/models.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { TimeChart, type Series } from '../../../kit/chart.tsx';
import { Card, format, Loaded, useApi } from '../../../kit/index.ts';

export function NodeCost({ cluster }: { cluster: string }): ReactNode {
  return (
    <Card
      title="Node cost and released requests"
      description="The last 30 days. Node cost also moves with traffic and prices, so this shows no cause."
    >
      <Loaded read={useApi('getNodeCostTrend', { query: { cluster, step: 'day' } })}>
        {({ points }) => <Charts points={points} />}
      </Loaded>
    </Card>
  );
}

function Charts({ points }: { points: NodeCostPoint[] }): ReactNode {
  const line = (
    label: string,
    color: Series['color'],
    valueOf: (point: NodeCostPoint) => number | undefined,
  ): Series => ({
    label,
    color,
    points: points.map((point) => [parseTime(point.time), valueOf(point) ?? null]),
  });
  const charts = [
    {
      label: 'Node cost',
      format: format.roundDollars,
      series: [line('Node cost an hour', 'blue', (point) => point.nodeCostUSDPerHour)],
    },
    { label: 'Nodes', format: format.number, series: [line('Nodes', 'purple', (point) => point.nodes)] },
    {
      label: 'Share of the nodes that is requested',
      format: format.percent,
      series: [
        line('CPU requested', 'blue', (point) => point.cpuRequestedRatio),
        line('Memory requested', 'orange', (point) => point.memoryRequestedRatio),
      ],
    },
    {
      label: 'CPU released',
      format: format.cores,
      series: [line('CPU released', 'green', (point) => point.released.cpuCores)],
    },
    {
      label: 'Memory released',
      format: format.bytes,
      binary: true,
      series: [line('Memory released', 'green', (point) => point.released.memoryBytes)],
    },
  ].filter(({ series }) => series.some((one) => one.points.some(([, value]) => value)));
  return (
    <>
      <div className="columns">
        {charts.map((chart) => (
          <TimeChart key={chart.label} bucket="day" height={170} {...chart} />
        ))}
      </div>
      {points.every((point) => point.nodeCostUSDPerHour === undefined) && (
        <p className="muted">Node cost shows once the cluster has a metrics store and its nodes have prices.</p>
      )}
    </>
  );
}
