import type { ReactNode } from 'react';
import { NotificationDeliveryStatus, type NotificationDelivery } from '../../../generated/models.ts';
import {
  Badge,
  Card,
  Empty,
  Filter,
  format,
  Loaded,
  More,
  Table,
  Time,
  usePages,
  useUrlState,
  type Column,
  type Tone,
} from '../../kit/index.ts';
import type { WithChannels } from './channel-choice.tsx';

const TONES: Record<NotificationDeliveryStatus, Tone> = { pending: 'warn', sent: 'good', failed: 'bad' };
const STATUSES = NotificationDeliveryStatus.map((value) => ({ value, label: format.words(value) }));

const COLUMNS: Column<NotificationDelivery>[] = [
  { title: 'Queued', cell: ({ createdAt }) => <Time value={createdAt} exact /> },
  { title: 'Channel', cell: ({ channelName }) => channelName },
  { title: 'Kind', cell: ({ kind, eventType }) => format.words(eventType ?? kind) },
  { title: 'Message', cell: ({ summary }) => <span className="anywhere">{summary}</span> },
  {
    title: 'Outcome',
    cell: ({ status, nextAttemptAt, lastError }) => (
      <>
        <Badge tone={TONES[status]}>{format.words(status)}</Badge>
        {nextAttemptAt && (
          <>
            {' '}
            next attempt <Time value={nextAttemptAt} />
          </>
        )}
        {status !== 'sent' && <span className="sub anywhere">{lastError}</span>}
      </>
    ),
  },
  { title: 'Attempts', align: 'right', cell: ({ attempts }) => attempts },
];

export function Deliveries({ channels }: WithChannels): ReactNode {
  const url = useUrlState();
  const query = { channelId: url.get('channel'), status: url.oneOf('status', NotificationDeliveryStatus) };
  const deliveries = usePages('listNotificationDeliveries', { query }, { everySeconds: 5, keepPrevious: true });
  const empty = Object.values(query).some(Boolean) ? (
    <Empty title="No delivery matches">Try fewer filters.</Empty>
  ) : (
    <Empty title="Nothing was sent in the last 30 days">A test from the Channels tab shows here too.</Empty>
  );
  return (
    <>
      <div className="row">
        <Filter
          label="Channel"
          all="All channels"
          options={channels.map(({ id, name }) => ({ value: id, label: name }))}
          value={query.channelId}
          onChange={(channel) => url.set({ channel })}
        />
        <Filter
          label="Outcome"
          all="All outcomes"
          options={STATUSES}
          value={query.status}
          onChange={(status) => url.set({ status })}
        />
      </div>
      <Card>
        <Loaded read={deliveries}>
          {(rows) => <Table label="Deliveries" rows={rows} rowKey={({ id }) => id} empty={empty} columns={COLUMNS} />}
        </Loaded>
        <More pages={deliveries} />
      </Card>
    </>
  );
}
