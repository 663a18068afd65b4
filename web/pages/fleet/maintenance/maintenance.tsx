import type { ReactNode } from 'react';
import type { ComponentVersion, VersionCompat } from '../../../../generated/models.ts';
import { Badge, Card, format, Loaded, Page, Table, Time, useApi, type Column } from '../../../kit/index.ts';
import { Update, Upgrade } from './update.tsx';

const COMPARISONS: Record<VersionCompat, ReactNode> = {
  same: <Badge tone="good">Same</Badge>,
  older: <Badge tone="warn">Older</Badge>,
  newer: <Badge tone="warn">Newer</Badge>,
  unknown: <Badge>Unknown</Badge>,
};

const COLUMNS: Column<ComponentVersion>[] = [
  {
    title: 'Component',
    sortBy: ({ component }) => component,
    cell: ({ component, leader }) => (
      <>
        <strong>{format.words(component)}</strong> {leader && <Badge>Leader</Badge>}
      </>
    ),
  },
  {
    title: 'Where',
    sortBy: ({ cluster, instance }) => cluster ?? instance ?? '',
    cell: ({ cluster, instance }) => [cluster, instance].filter(Boolean).join(' / '),
  },
  {
    title: 'Version',
    sortBy: ({ version }) => version,
    cell: ({ version }) => version || <span className="muted">not reported</span>,
  },
  {
    title: 'Against the hub',
    sortBy: ({ compat }) => compat,
    cell: ({ compat, message }) => (
      <>
        {COMPARISONS[compat]}
        <span className="sub">{message}</span>
      </>
    ),
  },
  {
    title: 'Last seen',
    cell: ({ lastSeenAt, agentStatus }) => (
      <>
        <Time value={lastSeenAt} /> {agentStatus === 'stale' && <Badge tone="warn">Stale</Badge>}
      </>
    ),
  },
];

export default function Maintenance(): ReactNode {
  const read = useApi('getMaintenance', {}, { everySeconds: 30 });
  return (
    <Page title="Maintenance" description="Which version runs where, and whether there is a newer one.">
      <Loaded read={read}>
        {(maintenance) => (
          <>
            <Update maintenance={maintenance} />
            {maintenance.upgrade && <Upgrade commands={maintenance.upgrade} />}
            <Card title="Components">
              <Table
                label="Components"
                rows={maintenance.components}
                rowKey={({ component, cluster, instance, startedAt }) =>
                  [component, cluster, instance, startedAt].join('/')
                }
                columns={COLUMNS}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
