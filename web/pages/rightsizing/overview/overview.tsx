import './overview.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FleetSummary } from '../../../../generated/models.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import {
  Card,
  Empty,
  format,
  LinkButton,
  Loaded,
  Page,
  Stat,
  Table,
  Time,
  useApi,
  useCan,
  useMe,
} from '../../../kit/index.ts';
import { TrendChart } from '../../cost/savings/trend-chart.tsx';
import { describeRealizedSince, RequestChange, Saving, SavingsStats, WorkloadLink } from '../../shared/cells.tsx';
import { useDaysAgo } from '../../shared/filters.tsx';
import { Attention } from './attention.tsx';
import { Breakdown, Requests } from './totals.tsx';

export default function Overview(): ReactNode {
  const summary = useApi('getSummary', {}, { everySeconds: 60 });
  const lastRun = summary.data?.fleet.lastRecommenderRunAt;
  return (
    <Page
      title="Overview"
      actions={
        lastRun && (
          <span className="muted">
            Last sized <Time value={lastRun} />
          </span>
        )
      }
    >
      <Loaded read={summary}>
        {(data) => (data.fleet.workloads > 0 ? <Fleet summary={data} /> : <NothingYet summary={data} />)}
      </Loaded>
    </Page>
  );
}

function Fleet({ summary }: { summary: FleetSummary }): ReactNode {
  const { fleet, clusters, teams } = summary;
  const trend = useApi('getSavingsTrend', { query: { from: useDaysAgo(30) } }, { keepPrevious: true });
  const automated = Math.max(fleet.workloadsByMode.cpu['auto-patch'], fleet.workloadsByMode.memory['auto-patch']);
  return (
    <>
      <div className="stats">
        <SavingsStats split={splitIn(fleet)} dollars={format.roundDollars} />
        <Realized />
        <Stat label="CPU in use" value={format.percent(fleet.cpu.used / fleet.cpu.requested || 0)} unit="of requests">
          and {format.percent(fleet.memory.used / fleet.memory.requested || 0)} of requested memory
        </Stat>
        <Stat label="Workloads" value={format.number(fleet.workloads)}>
          in {format.count(clusters.length, 'cluster')}, {automated ? format.number(automated) : 'none'} on auto-patch
          {fleet.excludedWorkloads ? `, ${format.number(fleet.excludedWorkloads)} excluded` : ''}
        </Stat>
      </div>
      <div className="overview">
        <Card title="Top opportunities" actions={<Link to="/opportunities">See all</Link>}>
          <TopOpportunities />
        </Card>
        <div className="stack">
          <Requests summary={fleet} />
          <Attention fleet={fleet} />
        </div>
      </div>
      <Card
        title="Still to be saved"
        description="The estimate over the last 30 days, less the needed increases."
        actions={<Link to="/savings">Savings</Link>}
      >
        <Loaded read={trend}>{(data) => <TrendChart trend={data} height={170} />}</Loaded>
      </Card>
      <div className="columns">
        <Breakdown by="cluster" rows={clusters.map((one) => ({ ...one, id: one.cluster, name: one.cluster }))} />
        {teams && <Breakdown by="team" rows={teams.map((one) => ({ ...one, id: one.team, name: one.displayName }))} />}
      </div>
    </>
  );
}

function Realized(): ReactNode {
  const { data, error } = useApi('getRealizedSavings', {}, { everySeconds: 60 });
  if (!data)
    return (
      <Stat label="Realized savings" value="–">
        {error?.message}
      </Stat>
    );
  return (
    <Stat label="Realized savings" value={format.roundDollars(data.total.total)} unit="so far">
      {describeRealizedSince(data.since)}
    </Stat>
  );
}

function TopOpportunities(): ReactNode {
  return (
    <Loaded read={useApi('listWorkloads', { query: { limit: 7, minSavings: 0.01 } }, { everySeconds: 60 })}>
      {({ items }) => (
        <Table
          label="Top opportunities"
          rows={items}
          rowKey={({ id }) => id}
          empty={<Empty title="No workload requests more than it needs" />}
          columns={[
            { title: 'Workload', cell: (row) => <WorkloadLink {...row} /> },
            {
              title: 'CPU request',
              cell: (row) => <RequestChange row={row} resource="cpu" />,
            },
            {
              title: 'Memory request',
              cell: (row) => <RequestChange row={row} resource="memory" />,
            },
            { title: 'Savings/mo', align: 'right', cell: (row) => <Saving of={row} /> },
          ]}
        />
      )}
    </Loaded>
  );
}

function NothingYet({ summary: { fleet, clusters } }: { summary: FleetSummary }): ReactNode {
  const [can, { scope }] = [useCan(), useMe()];
  if (scope === 'teams') {
    return (
      <Card>
        <Empty title="Your teams own no workloads yet">
          An admin assigns workloads to a team by namespace or by label.
        </Empty>
      </Card>
    );
  }
  if (clusters.length > 0) {
    return (
      <>
        <Card>
          <Empty title="No workloads have been found yet">
            They appear after the first run, which reads each cluster's metrics store.
          </Empty>
        </Card>
        <Attention fleet={fleet} />
      </>
    );
  }
  const add = can('createCluster') && (
    <LinkButton variant="primary" to="/clusters/new">
      Add a cluster
    </LinkButton>
  );
  return (
    <Card>
      <Empty title="No clusters yet" action={add}>
        Allot sizes workloads from the metrics that you already collect. To look around first, start the hub with{' '}
        <code>--sample</code>.
      </Empty>
    </Card>
  );
}
