// Whether a policy of the hub has arrived in its clusters.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  AdminPolicy,
  ClusterInfo,
  ClusterPolicyInventory,
  PolicyInventoryItem,
} from '../../../../generated/models.ts';
import { Badge, Card, clusterPath, Empty, format, Loaded, Table, Time, useApi } from '../../../kit/index.ts';

interface Delivered {
  cluster: ClusterInfo;
  reportedAt?: string;
  item?: PolicyInventoryItem;
}

export function Delivery({ policy }: { policy: AdminPolicy }): ReactNode {
  const clusters = useApi('listClusters').data?.items ?? [];
  const rowsOf = (inventories: ClusterPolicyInventory[]): Delivered[] =>
    clusters
      .filter(({ name }) => policy.clusters.length === 0 || policy.clusters.includes(name))
      .map((cluster) => {
        const { reportedAt, items } = inventories.find((one) => one.cluster === cluster.name) ?? {};
        return { cluster, reportedAt, item: items?.find(({ hubPolicyId }) => hubPolicyId === policy.id) };
      });
  return (
    <Card>
      <Loaded read={useApi('getPolicyInventory', {}, { everySeconds: 15 })}>
        {({ items }) => (
          <Table
            label="Clusters"
            rows={rowsOf(items)}
            rowKey={({ cluster }) => cluster.name}
            empty={<Empty title="It reaches no cluster">Register a cluster, or choose others in its rules.</Empty>}
            columns={[
              { title: 'Cluster', cell: ({ cluster: { name } }) => <Link to={clusterPath(name)}>{name}</Link> },
              { title: 'State', cell: (row) => <State {...row} version={policy.version} /> },
              {
                title: 'Workloads',
                align: 'right',
                cell: ({ item }) => (item?.matchedWorkloads === undefined ? '–' : format.number(item.matchedWorkloads)),
              },
              { title: 'Reported', align: 'right', cell: ({ reportedAt }) => <Time value={reportedAt} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function State({ cluster, reportedAt, item, version }: Delivered & { version: number }): ReactNode {
  if (cluster.policySource === 'git') return <Badge>Takes policies from Git only</Badge>;
  if (!reportedAt) return <Badge>No agent has reported</Badge>;
  if (!item) return <Badge tone="info">Waits for the next pull</Badge>;
  if (!item.valid) {
    return (
      <>
        <Badge tone="bad">Refused</Badge> {item.message}
      </>
    );
  }
  if (item.hubVersion !== version) return <Badge tone="info">Still on version {item.hubVersion}</Badge>;
  return <Badge tone="good">In force</Badge>;
}
