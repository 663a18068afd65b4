import type { ReactNode } from 'react';
import { LedgerPeriod, type LedgerFigures } from '../../../../generated/models.ts';
import { UNASSIGNED } from '../../../../modules/identity/domain/ownership.ts';
import {
  ActionButton,
  callForText,
  Card,
  download,
  Empty,
  Filter,
  format,
  Loaded,
  Page,
  Segments,
  Stat,
  useApi,
  useMe,
  useNow,
  useUrlState,
} from '../../../kit/index.ts';
import { CostChart } from './cost-chart.tsx';
import { Holdings } from './holdings.tsx';
import { rangeOf, RANGES } from './ranges.ts';

const RANGE_NAMES = RANGES.map(({ value }) => value);
const PERIODS = LedgerPeriod.map((value) => ({ value, label: value === 'total' ? 'Total' : `By ${value}` }));

export default function LedgerPage(): ReactNode {
  const url = useUrlState();
  const range = url.oneOf('range', RANGE_NAMES) ?? '30d';
  const period = url.oneOf('period', LedgerPeriod) ?? 'total';
  const query = { ...rangeOf(range, useNow()), team: url.all('team'), period };
  const read = useApi('getLedger', { query }, { keepPrevious: true });
  const exportCsv = async (): Promise<void> =>
    download(`ledger-${query.from.slice(0, 10)}.csv`, [
      await callForText('getLedger', { query: { ...query, format: 'csv' } }),
    ]);

  return (
    <Page
      title="Ledger"
      description="What each team held and what it cost: workloads, tenants and devices. Days and months are UTC’s."
      actions={
        <ActionButton action={exportCsv} refreshes={false} disabled={!read.data?.items.length}>
          Export CSV
        </ActionButton>
      }
    >
      <div className="row">
        <TeamFilter />
        <Segments label="Range" options={RANGES} value={range} onChange={(chosen) => url.set({ range: chosen })} />
      </div>
      <Loaded read={read}>
        {(ledger) =>
          ledger.items.length === 0 ? (
            <Nothing />
          ) : (
            <>
              <Totals total={ledger.total} />
              <Card
                title="Holdings"
                description="The total is the cost of requests and of tenants’ quotas. Devices have no price."
                actions={
                  <Segments
                    label="Period"
                    options={PERIODS}
                    value={period}
                    onChange={(to) => url.set({ period: to })}
                  />
                }
              >
                <Holdings ledger={ledger} />
              </Card>
              <CostChart query={query} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

/** Unlike the rightsizing pages' filter, it also offers teams that have no workload. */
function TeamFilter(): ReactNode {
  const url = useUrlState();
  const teams = useApi('listTeams').data?.items.map(({ id }) => id) ?? [];
  return (
    <Filter
      label="Team"
      all="All teams"
      options={useMe().scope === 'teams' ? teams : [...teams, UNASSIGNED]}
      value={url.get('team')}
      onChange={(team) => url.set({ team })}
    />
  );
}

function Nothing(): ReactNode {
  return (
    <Card>
      <Empty title="Nothing was held in this range">
        The ledger begins with the hub’s first run, tenant or lease. Choose another range or team.
      </Empty>
    </Card>
  );
}

function Totals({ total }: { total: LedgerFigures }): ReactNode {
  const hours = (amount: number): string => format.number(Math.round(amount));
  return (
    <div className="stats">
      <Stat label="Total cost" value={format.roundDollars(total.totalUSD)}>
        requests and quotas
      </Stat>
      <Stat label="Workload requests" value={format.roundDollars(total.requestedUSD)}>
        their use was worth {format.roundDollars(total.usedUSD)}
      </Stat>
      <Stat label="Tenant quotas" value={format.roundDollars(total.tenantUSD)}>
        for {hours(total.tenantHours)} hours awake
      </Stat>
      <Stat label="Device-hours" value={hours(total.deviceHours)}>
        {format.count(total.deviceGrants, 'lease')}, {hours(total.deviceWaitHours)} hours of waiting
      </Stat>
    </div>
  );
}
