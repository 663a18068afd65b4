import type { ReactNode } from 'react';
import type { Ledger, LedgerRow } from '../../../../generated/models.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { format, Table, type Column } from '../../../kit/index.ts';

const hours = (amount: number): string => format.number(amount < 10 ? amount : Math.round(amount));

const FIGURES = [
  figure('Total', 'totalUSD', (row) => <strong>{format.dollars(row.totalUSD)}</strong>),
  figure(
    'Requested',
    'requestedUSD',
    (row) => format.dollars(row.requestedUSD),
    (row) => `${hours(row.cpuRequestedCoreHours)} core-h, ${hours(row.memoryRequestedGiBHours)} GiB-h`,
  ),
  figure(
    'Used',
    'usedUSD',
    (row) => format.dollars(row.usedUSD),
    (row) => `${hours(row.cpuUsedCoreHours)} core-h, ${hours(row.memoryUsedGiBHours)} GiB-h`,
  ),
  figure(
    'Tenants',
    'tenantUSD',
    (row) => format.dollars(row.tenantUSD),
    (row) => `${hours(row.tenantCpuCoreHours)} core-h, ${hours(row.tenantMemoryGiBHours)} GiB-h`,
  ),
  figure(
    'Devices',
    'deviceHours',
    (row) => `${hours(row.deviceHours)} h`,
    (row) => format.count(row.deviceGrants, 'lease'),
  ),
  figure('Waited', 'deviceWaitHours', (row) => `${hours(row.deviceWaitHours)} h`),
];

/** The latest period first, and within it the highest cost. */
export function Holdings({ ledger: { items, period } }: { ledger: Ledger }): ReactNode {
  const startOf = ({ from }: LedgerRow): number => parseTime(from);
  return (
    <Table
      label="Holdings"
      rows={items.toSorted((a, b) => startOf(b) - startOf(a) || b.totalUSD - a.totalUSD)}
      rowKey={({ from, team }) => `${from} ${team}`}
      atFirst={25}
      columns={[
        period !== 'total' && {
          title: period === 'week' ? 'Week from' : format.words(period),
          sortBy: startOf,
          cell: (row) => (
            <span className="nowrap">{format.utcDate(startOf(row), period === 'month' ? 'month' : 'day')}</span>
          ),
        },
        { title: 'Team', sortBy: ({ team }) => team, cell: ({ team }) => <strong>{team}</strong> },
        ...FIGURES,
      ]}
    />
  );
}

function figure(
  title: string,
  key: keyof Ledger['total'],
  main: (row: LedgerRow) => ReactNode,
  detail?: (row: LedgerRow) => string,
): Column<LedgerRow> {
  return {
    title,
    align: 'right',
    sortBy: (row) => row[key],
    cell: (row) =>
      row[key] === 0 ? (
        <span className="muted">–</span>
      ) : (
        <>
          {main(row)}
          {detail && <span className="sub">{detail(row)}</span>}
        </>
      ),
  };
}
