import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  CapacityInstanceType,
  CapacityPoolEstimate,
  ClusterCapacity,
  ConsolidationBlocker,
} from '../../../../generated/models.ts';
import { Badge, Card, format, Table, workloadPath } from '../../../kit/index.ts';

export function Pools({ pools }: { pools: CapacityPoolEstimate[] }): ReactNode {
  return (
    <Table
      label="Node pools"
      rows={pools}
      rowKey={({ name }) => name}
      columns={[
        {
          title: 'Pool',
          cell: ({ name, autoscaler, unplaced = 0 }) => (
            <>
              <strong>{name || 'In no pool'}</strong>{' '}
              {unplaced > 0 && <Badge tone="warn">{format.count(unplaced, 'pod')} too large</Badge>}
              <span className="sub">{autoscaler === 'none' ? 'no autoscaler' : autoscaler}</span>
            </>
          ),
        },
        { title: 'Instance types', cell: ({ instanceTypes }) => instanceTypes.map(describeType).join(', ') },
        { title: 'Nodes', align: 'right', cell: (pool) => `${pool.nodes} → ${pool.estimatedNodes}` },
        {
          title: 'CPU',
          align: 'right',
          cell: (pool) => fromTo(format.cores, pool.requested.cpuCores, pool.requestedAfter.cpuCores),
        },
        {
          title: 'Memory',
          align: 'right',
          cell: (pool) => fromTo(format.bytes, pool.requested.memoryBytes, pool.requestedAfter.memoryBytes),
        },
        {
          title: 'Cost a month',
          align: 'right',
          cell: (pool) => fromTo(format.roundDollars, pool.currentMonthlyUSD, pool.estimatedMonthlyUSD),
        },
      ]}
    />
  );
}

export function Blockers({ capacity: { blockers, blockersOmitted = 0 } }: { capacity: ClusterCapacity }): ReactNode {
  const more = blockersOmitted > 0 ? ` There are ${format.number(blockersOmitted)} more.` : '';
  return (
    <Card
      title="What keeps nodes from going"
      description={`An autoscaler removes a node only if it may move every pod on it.${more}`}
    >
      <Table
        label="Blockers"
        rows={blockers}
        rowKey={(blocker) => `${blocker.type}/${blocker.nodePool ?? ''}/${nameOf(blocker)}`}
        empty={<p className="muted">Nothing was found.</p>}
        columns={[
          {
            title: 'Object',
            cell: (blocker) => (
              <>
                {blocker.workloadId ? (
                  <Link to={workloadPath(blocker.workloadId)}>{nameOf(blocker)}</Link>
                ) : (
                  nameOf(blocker)
                )}
                <span className="sub">{blocker.object.kind}</span>
              </>
            ),
          },
          { title: 'Why', cell: ({ message }) => message },
          { title: 'What would lift it', cell: ({ fix }) => fix },
        ]}
      />
    </Card>
  );
}

function nameOf({ object: { namespace, name } }: ConsolidationBlocker): string {
  return namespace ? `${namespace}/${name}` : name;
}

function describeType({ instanceType, capacityType }: CapacityInstanceType): string {
  return `${instanceType || 'unlabelled'}${capacityType === 'spot' ? ' (spot)' : ''}`;
}

function fromTo(print: (value: number) => string, from?: number, to?: number): string {
  return from === undefined || to === undefined ? '–' : `${print(from)} → ${print(to)}`;
}
