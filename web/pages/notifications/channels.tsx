import type { ReactNode } from 'react';
import type { NotificationChannel, NotificationLastDelivery } from '../../../generated/models.ts';
import {
  ActionButton,
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Empty,
  format,
  Table,
  Time,
  toast,
  useApi,
  useCan,
  type Column,
  type Tone,
} from '../../kit/index.ts';
import type { WithChannels } from './channel-choice.tsx';
import { CHANNEL_TYPES, ChannelForm } from './channel-form.tsx';

const TONES: Record<NotificationLastDelivery['status'], Tone> = { sent: 'good', retrying: 'warn', failed: 'bad' };

const COLUMNS: Column<NotificationChannel>[] = [
  {
    title: 'Channel',
    cell: ({ name, type, enabled, source }) => (
      <>
        <strong>{name}</strong> {!enabled && <Badge>Disabled</Badge>}
        <span className="sub">
          {CHANNEL_TYPES[type].label}
          {source === 'config' && ', from the configuration file'}
        </span>
      </>
    ),
  },
  {
    title: 'URL',
    cell: ({ url, secretSet }) => (
      <span className="anywhere">
        {url} {secretSet && <Badge>Signed</Badge>}
      </span>
    ),
  },
  {
    title: 'Last attempt',
    cell: ({ lastDelivery: last }) => (
      <>
        {last && <Badge tone={TONES[last.status]}>{format.words(last.status)}</Badge>} <Time value={last?.at} />
        <span className="sub anywhere">{last?.error}</span>
      </>
    ),
  },
  { title: 'Queued', align: 'right', cell: ({ pending }) => format.number(pending) },
];

export function Channels({ channels }: WithChannels): ReactNode {
  const mayEdit = useCan()('createNotificationChannel');
  const status = useApi('getNotificationStatus').data;
  const add = (
    <DialogButton variant="primary" label="Add a channel">
      <ChannelForm />
    </DialogButton>
  );
  return (
    <Card
      title="Channels"
      description={
        status?.links === false ? 'Messages link to the console once the hub has --public-url.' : 'Where messages go.'
      }
      actions={mayEdit && add}
    >
      <Table
        label="Channels"
        rows={channels}
        rowKey={({ id }) => id}
        empty={
          <Empty title="No channels yet">
            {mayEdit ? 'Add' : 'An admin can add'} Slack, Microsoft Teams or a webhook, and then a rule that sends to
            it.
          </Empty>
        }
        columns={[...COLUMNS, mayEdit && { ...ACTIONS_COLUMN, cell: (row) => <Actions channel={row} /> }]}
      />
    </Card>
  );
}

function Actions({ channel }: { channel: NotificationChannel }): ReactNode {
  const { name, source } = channel;
  const path = { channelId: channel.id };
  const test = async (): Promise<void> => {
    const { ok, latencyMs, error = '' } = await call('testNotificationChannel', { path });
    if (ok) toast(`The channel ${name} took the test message in ${format.number(latencyMs)} ms.`);
    else toast(`The test of ${name} failed. ${error}`, 'bad');
  };
  return (
    <div className="row">
      {source === 'api' && (
        <>
          <DeleteButton
            what={name}
            done="The channel is deleted."
            version={channel.version}
            onSubmit={({ version, reason }) => call('deleteNotificationChannel', { path, version, body: { reason } })}
          >
            Its URL and secret are erased, and what is queued for it fails. Its deliveries stay in the history.
          </DeleteButton>
          <DialogButton small label="Edit" title={`Edit ${name}`}>
            <ChannelForm channel={channel} />
          </DialogButton>
        </>
      )}
      <ActionButton small action={test}>
        Send a test
      </ActionButton>
    </div>
  );
}
