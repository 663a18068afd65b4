import type { ReactNode } from 'react';
import type { Automation as Pause, FleetAutomation } from '../../../../generated/models.ts';
import { ACTIONS_COLUMN, Badge, Card, Empty, format, Loaded, Page, Table, Time, useApi } from '../../../kit/index.ts';
import { PauseButton } from './pause-button.tsx';

export default function Automation(): ReactNode {
  const read = useApi('getFleetAutomation', {}, { everySeconds: 30 });
  return (
    <Page
      title="Automation"
      description="Stop agents from changing workloads, in one cluster or in all. Either pause is enough."
    >
      <Loaded read={read}>
        {({ fleet, clusters }) => (
          <>
            <Card title="Fleet" actions={<PauseButton automation={fleet} />}>
              <State automation={fleet} />
            </Card>
            <Clusters rows={clusters} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Clusters({ rows }: { rows: FleetAutomation['clusters'] }): ReactNode {
  const clusters = new Map(useApi('listClusters').data?.items.map((cluster) => [cluster.name, cluster]));
  return (
    <Card title="Clusters">
      <Table
        label="Clusters"
        rows={rows}
        rowKey={({ cluster }) => cluster}
        empty={<Empty title="No clusters yet">Once a cluster is added, it can be paused here.</Empty>}
        columns={[
          { title: 'Cluster', cell: ({ cluster }) => <strong>{cluster}</strong> },
          { title: 'Environment', cell: ({ cluster }) => clusters.get(cluster)?.environment },
          { title: 'State', cell: ({ automation, paused }) => <State automation={automation} isHeld={paused} /> },
          {
            title: 'On auto-patch',
            align: 'right',
            cell: ({ cluster }) => format.count(clusters.get(cluster)?.counts.autoPatch ?? 0, 'workload'),
          },
          {
            ...ACTIONS_COLUMN,
            cell: ({ cluster, automation }) =>
              clusters.has(cluster) && <PauseButton small cluster={clusters.get(cluster)} automation={automation} />,
          },
        ]}
      />
    </Card>
  );
}

function State({ automation, isHeld }: { automation: Pause; isHeld?: boolean }): ReactNode {
  const { paused, reason, by, since, resumeAt } = automation;
  if (!paused)
    return <p>{isHeld ? <Badge tone="warn">Paused with the fleet</Badge> : <Badge tone="good">Running</Badge>}</p>;
  return (
    <p>
      <Badge tone="warn">Paused</Badge> {reason}
      <span className="sub">
        By {by?.name}, <Time value={since} />.{' '}
        {resumeAt && (
          <>
            Resumes <Time value={resumeAt} />.
          </>
        )}
      </span>
    </p>
  );
}
