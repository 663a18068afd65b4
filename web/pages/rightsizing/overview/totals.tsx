import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ResourceName, type Summary } from '../../../../generated/models.ts';
import { RESOURCE_TITLES } from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import { Card, format, Meter, Table, withQuery } from '../../../kit/index.ts';
import { AMOUNT_FORMATS, Saving } from '../../shared/cells.tsx';
import './totals.css';

const BARS = [
  { figure: 'requested', tone: 'neutral' },
  { figure: 'recommended', tone: 'good' },
  { figure: 'used', tone: 'info' },
] as const;
const MOST_ROWS = 10;

export function Requests({ summary }: { summary: Summary }): ReactNode {
  return (
    <Card title="Requests against use" description="Over all replicas. Use is the mean of the last day.">
      {ResourceName.map((resource) => {
        const totals = summary[resource];
        const most = Math.max(...BARS.map(({ figure }) => totals[figure]));
        return (
          <div key={resource} className="bars">
            <h3>{RESOURCE_TITLES[resource]}</h3>
            {BARS.map(({ figure, tone }) => (
              <p key={figure}>
                <span className="muted">{format.words(figure)}</span>
                <Meter label={`${RESOURCE_TITLES[resource]} ${figure}`} tone={tone} share={totals[figure] / most} />
                <span>{AMOUNT_FORMATS[resource](totals[figure])}</span>
              </p>
            ))}
          </div>
        );
      })}
    </Card>
  );
}

export function Breakdown({
  by,
  rows,
}: {
  by: 'cluster' | 'team';
  rows: (Summary & { id: string; name: string })[];
}): ReactNode {
  const top = rows.toSorted((a, b) => splitIn(b).savings.total - splitIn(a).savings.total).slice(0, MOST_ROWS);
  const title = `${format.words(by)}s`;
  const use = (resource: ResourceName) => (row: Summary) =>
    row[resource].requested > 0 ? format.percent(row[resource].used / row[resource].requested) : '–';
  return (
    <Card
      title={title}
      description={rows.length > top.length ? `The ${top.length} of ${rows.length} with the most to save.` : undefined}
    >
      <Table
        label={title}
        rows={top}
        rowKey={({ id }) => id}
        columns={[
          {
            title: format.words(by),
            cell: ({ id, name }) => <Link to={withQuery('/opportunities', { [by]: id })}>{name}</Link>,
          },
          { title: 'Workloads', align: 'right', cell: ({ workloads }) => format.number(workloads) },
          { title: 'CPU used', align: 'right', cell: use('cpu') },
          { title: 'Memory used', align: 'right', cell: use('memory') },
          { title: 'Savings/mo', align: 'right', cell: (row) => <Saving of={row} /> },
        ]}
      />
    </Card>
  );
}
