import type { ReactNode } from 'react';
import type { ClusterCapacity } from '../../../../generated/models.ts';
import { ROOT } from '../../../api/root.ts';
import {
  Card,
  clusterPath,
  Empty,
  Filter,
  format,
  LinkButton,
  Loaded,
  Notice,
  Page,
  Stat,
  Time,
  useApi,
  useUrlState,
  withQuery,
} from '../../../kit/index.ts';
import { NodeCost } from './node-cost.tsx';
import { Blockers, Pools } from './pools.tsx';

export default function Nodes(): ReactNode {
  const url = useUrlState();
  const clusters = useApi('listClusters');
  const names = clusters.data?.items.map(({ name }) => name) ?? [];
  const cluster = url.get('cluster') ?? names[0];
  const choice = cluster && (
    <Filter label="Cluster" options={names} value={cluster} onChange={(name) => url.set({ cluster: name })} />
  );
  return (
    <Page
      title="Nodes"
      description="How many nodes the pods would fill with every recommendation applied."
      actions={choice}
    >
      <Loaded read={clusters}>
        {() =>
          cluster ? (
            <ClusterNodes cluster={cluster} />
          ) : (
            <Card>
              <Empty title="No clusters yet" action={<LinkButton to="/clusters">Go to the clusters</LinkButton>} />
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

export function ClusterNodes({ cluster }: { cluster: string }): ReactNode {
  return (
    <Loaded read={useApi('getClusterCapacity', { path: { cluster } })}>
      {(capacity) => (
        <>
          <Estimate capacity={capacity} />
          <NodeCost cluster={cluster} />
        </>
      )}
    </Loaded>
  );
}

function Estimate({ capacity }: { capacity: ClusterCapacity }): ReactNode {
  const { cluster, estimate, totals, truncated, observedAt } = capacity;
  if (!estimate) {
    return (
      <Card>
        <Empty
          title="No nodes have been reported"
          action={<LinkButton to={withQuery(clusterPath(cluster), { tab: 'agent' })}>Go to the agent</LinkButton>}
        >
          The estimate needs the agent, which reports nodes and pods every few minutes.
        </Empty>
      </Card>
    );
  }
  const { allocatable, requested, requestedAfter } = totals;
  const use = (amount: keyof typeof allocatable): string =>
    [requested, requestedAfter].map((one) => format.percent(one[amount] / allocatable[amount] || 0)).join(' → ');
  return (
    <>
      {truncated && (
        <Notice tone="warn">The agent's report was cut at a limit, so these figures may be too low.</Notice>
      )}
      <div className="stats">
        <Stat label="Nodes" value={`${estimate.currentNodes} → ${estimate.estimatedNodes}`}>
          with {format.count(estimate.recommendations, 'recommendation')} applied
        </Stat>
        <Stat
          label="Node savings a month"
          value={estimate.priceSource === 'none' ? 'No prices' : format.roundDollars(estimate.savingsMonthlyUSD)}
        >
          {format.roundDollars(estimate.currentMonthlyUSD)} → {format.roundDollars(estimate.estimatedMonthlyUSD)}
        </Stat>
        <Stat label="CPU requested" value={use('cpuCores')}>
          of today's {format.cores(allocatable.cpuCores)}
        </Stat>
        <Stat label="Memory requested" value={use('memoryBytes')}>
          of today's {format.bytes(allocatable.memoryBytes)}
        </Stat>
      </div>
      <Card
        title="Node pools"
        description={
          <>
            As seen <Time value={observedAt} />. The <a href={estimate.methodURL.replace(/^\//, `${ROOT}/`)}>packing</a>{' '}
            ignores affinity, taints and spread, so expect to need somewhat more.
          </>
        }
      >
        <Pools pools={capacity.pools} />
      </Card>
      <Blockers capacity={capacity} />
    </>
  );
}
