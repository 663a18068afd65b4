import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ReadinessState, type ClusterInfo } from '../../../../generated/models.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import {
  Card,
  clusterPath,
  Empty,
  format,
  LinkButton,
  Loaded,
  Page,
  Table,
  Time,
  useApi,
  useCan,
  withQuery,
} from '../../../kit/index.ts';
import { Saving } from '../../shared/cells.tsx';
import { LastRun } from '../../shared/runs.tsx';
import { AgentBadge, ClusterBadges, describeFaults, ReadinessBadge } from './status.tsx';

export default function Clusters(): ReactNode {
  const addition = useCan()('createCluster') && (
    <LinkButton variant="primary" to="/clusters/new">
      Add a cluster
    </LinkButton>
  );
  return (
    <Page title="Clusters" description="Metrics are enough for advice. Changes need an agent." actions={addition}>
      <Card>
        <Loaded read={useApi('listClusters', {}, { everySeconds: 15 })}>{({ items }) => <List rows={items} />}</Loaded>
      </Card>
    </Page>
  );
}

function List({ rows }: { rows: ClusterInfo[] }): ReactNode {
  const opensClusters = useCan()('getClusterAdmin');
  const summaries = useApi('getSummary', {}, { everySeconds: 60 }).data?.clusters;
  const savings = new Map(summaries?.map((summary) => [summary.cluster, summary]));
  return (
    <Table
      label="Clusters"
      rows={rows}
      rowKey={({ name }) => name}
      empty={<Empty title="No clusters yet">An admin adds one, and says where its metrics are.</Empty>}
      columns={[
        {
          title: 'Cluster',
          sortBy: ({ name }) => name,
          cell: ({ name, description, environment, paused }) => (
            <>
              <Link to={opensClusters ? clusterPath(name) : withQuery('/opportunities', { cluster: name })}>
                {name}
              </Link>{' '}
              <ClusterBadges environment={environment} paused={paused} />
              <span className="sub">{description}</span>
            </>
          ),
        },
        { title: 'Agent', sortBy: ({ agentStatus }) => agentStatus, cell: (row) => <Agent cluster={row} /> },
        {
          title: 'Readiness',
          sortBy: ({ readiness }) => ReadinessState.indexOf(readiness?.state ?? 'Registered'),
          cell: ({ readiness }) =>
            readiness && (
              <>
                <ReadinessBadge state={readiness.state} />
                <span className="sub">{describeFaults(readiness)}</span>
              </>
            ),
        },
        {
          title: 'Workloads',
          align: 'right',
          sortBy: ({ counts }) => counts.workloads,
          cell: ({ counts }) => (
            <>
              {format.number(counts.workloads)}
              <span className="sub">{format.number(counts.autoPatch)} on auto-patch</span>
            </>
          ),
        },
        {
          title: 'Savings/mo',
          align: 'right',
          sortBy: ({ name }) => splitIn(savings.get(name) ?? {}).savings.total,
          cell: ({ name }) => <Saving of={savings.get(name)} />,
        },
        { title: 'Last sized', align: 'right', cell: ({ lastRun }) => <LastRun run={lastRun} /> },
      ]}
    />
  );
}

function Agent({ cluster: { agentStatus, agentVersion, lastHeartbeatAt } }: { cluster: ClusterInfo }): ReactNode {
  return (
    <>
      <AgentBadge status={agentStatus} />
      {lastHeartbeatAt && (
        <span className="sub">
          {agentVersion && `${agentVersion}, `}
          <Time value={lastHeartbeatAt} />
        </span>
      )}
    </>
  );
}
