import type { ReactNode } from 'react';
import { EventType } from '../../../generated/models.ts';
import { workloadId } from '../../../platform/domain/workload.ts';
import {
  Card,
  Empty,
  Filter,
  format,
  Loaded,
  More,
  Page,
  Search,
  Table,
  Time,
  usePages,
  useUrlState,
} from '../../kit/index.ts';
import { WorkloadLink } from '../shared/cells.tsx';
import { EventBadge, EventDetails } from '../shared/events.tsx';
import { ClusterFilter } from '../shared/filters.tsx';

const TYPES = EventType.map((value) => ({ value, label: format.words(value) }));

export default function Activity(): ReactNode {
  const url = useUrlState();
  const filters = {
    cluster: url.get('cluster'),
    namespace: url.get('namespace'),
    workload: url.get('workload'),
    type: url.allOf('type', EventType),
  };
  const events = usePages(
    'queryAudit',
    { query: { ...filters, order: 'desc' } },
    { everySeconds: 30, keepPrevious: true },
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No event matches">Names must match exactly. Try fewer filters.</Empty>
  ) : (
    <Empty title="No agent has acted yet">
      Approve a recommendation, or turn on auto-patch in a policy, and what the agent does shows here.
    </Empty>
  );
  return (
    <Page title="Activity" description="What agents did to workloads, and what held them back.">
      <div className="row">
        <ClusterFilter />
        <Filter
          label="Event"
          all="All events"
          options={TYPES}
          value={filters.type?.[0]}
          onChange={(type) => url.set({ type })}
        />
        <Search label="Namespace" value={filters.namespace} onChange={(namespace) => url.set({ namespace })} />
        <Search label="Workload name" value={filters.workload} onChange={(workload) => url.set({ workload })} />
      </div>
      <Card>
        <Loaded read={events}>
          {(rows) => (
            <Table
              label="Events"
              rows={rows}
              rowKey={({ cluster, id }) => `${cluster}/${id}`}
              empty={empty}
              columns={[
                { title: 'Time', cell: ({ time }) => <Time value={time} exact /> },
                { title: 'Event', cell: ({ type }) => <EventBadge type={type} /> },
                {
                  title: 'Workload',
                  cell: ({ cluster, workload }) => (
                    <WorkloadLink id={workloadId(cluster, workload)} cluster={cluster} {...workload} />
                  ),
                },
                { title: 'Details', cell: (event) => <EventDetails event={event} /> },
              ]}
            />
          )}
        </Loaded>
        <More pages={events} />
      </Card>
    </Page>
  );
}
