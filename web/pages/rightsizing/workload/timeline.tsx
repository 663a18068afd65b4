import type { ReactNode } from 'react';
import { ResourceName, type WorkloadHistory, type WorkloadRecommendation } from '../../../../generated/models.ts';
import { podRequestChange, RESOURCE_TITLES } from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { Badge, Card, Empty, format, Loaded, Table, Time, useApi } from '../../../kit/index.ts';
import { EventBadge, EventDetails } from '../../shared/events.tsx';
import { useDaysAgo } from '../../shared/filters.tsx';

const DAYS = 90;
const MOST_OF_A_KIND = 200;

interface Entry {
  id: string;
  time: string;
  what: ReactNode;
  details: ReactNode;
}

export function Timeline({ id }: { id: string }): ReactNode {
  const history = useApi('getWorkloadHistory', {
    path: { id },
    query: { from: useDaysAgo(DAYS), limit: MOST_OF_A_KIND },
  });
  return (
    <Card
      title="Timeline"
      description={`What the agent, people and the recommender did in the last ${DAYS} days, up to ${MOST_OF_A_KIND} entries of each.`}
    >
      <Loaded read={history}>
        {(data) => (
          <Table
            label="Timeline"
            rows={entriesOf(data)}
            rowKey={(entry) => entry.id}
            empty={<Empty title="Nothing has happened yet">The first entry comes with the first recommendation.</Empty>}
            columns={[
              { title: 'Time', cell: ({ time }) => <Time value={time} exact /> },
              { title: 'What', cell: ({ what }) => what },
              { title: 'Details', cell: ({ details }) => details },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function entriesOf({ events, configChanges = [], recommendations }: WorkloadHistory): Entry[] {
  const runs = recommendations
    .toSorted((a, b) => parseTime(a.generatedAt) - parseTime(b.generatedAt))
    .map((run) => ({ ...run, advice: adviceOf(run) }));
  return [
    ...events.map((event) => ({
      ...event,
      what: <EventBadge type={event.type} />,
      details: <EventDetails event={event} />,
    })),
    ...configChanges.map(({ id, time, action, actor, reason }) => ({
      id,
      time,
      what: <Badge tone="info">{format.words(action)}</Badge>,
      details: (
        <>
          {reason}
          <span className="sub">by {actor.name}</span>
        </>
      ),
    })),
    // A run that repeats the one before it is no news.
    ...runs
      .filter(({ advice }, index) => advice !== runs[index - 1]?.advice)
      .map(({ id, generatedAt, advice }) => ({
        id,
        time: generatedAt,
        what: <Badge>Recommended</Badge>,
        details: advice,
      })),
  ].sort((a, b) => parseTime(b.time) - parseTime(a.time));
}

function adviceOf({ containers }: WorkloadRecommendation): string {
  return ResourceName.map((resource) => `${RESOURCE_TITLES[resource]} ${podRequestChange(containers, resource)}`).join(
    ' · ',
  );
}
