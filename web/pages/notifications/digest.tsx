import type { ReactNode } from 'react';
import type { NotificationDigest } from '../../../generated/models.ts';
import {
  ActionButton,
  Badge,
  call,
  Card,
  Checkbox,
  DialogButton,
  Facts,
  format,
  Loaded,
  SelectField,
  TextField,
  Time,
  toast,
  useApi,
  useCan,
  useEdit,
  WriteForm,
} from '../../kit/index.ts';
import { ChannelNames, ChannelsField, type WithChannels } from './channel-choice.tsx';

type Props = WithChannels & { digest: NotificationDigest };

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

export function Digest({ channels }: WithChannels): ReactNode {
  const mayEdit = useCan()('updateNotificationDigest');
  const read = useApi('getNotificationDigest');
  return (
    <Card
      title="Weekly digest"
      description="Savings beside the week before, the five largest opportunities, each team's total, and the clusters that need attention."
      actions={mayEdit && read.data && channels.length > 0 && <Actions digest={read.data} channels={channels} />}
    >
      <Loaded read={read}>
        {({ enabled, weekday, time, timezone, channelIds, nextSendAt, lastSentAt }) => (
          <Facts
            facts={{
              State: enabled ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>,
              Schedule: `${WEEKDAYS[weekday] ?? ''}s at ${time}, ${timezone}`,
              Channels:
                channels.length > 0 ? (
                  <ChannelNames channels={channels} ids={channelIds} />
                ) : (
                  'It needs one. Start on the Channels tab.'
                ),
              Next: nextSendAt && <Time value={nextSendAt} />,
              Previous: lastSentAt && <Time value={lastSentAt} />,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Actions({ digest, channels }: Props): ReactNode {
  const send = async (): Promise<void> => {
    const { queued } = await call('sendNotificationDigest');
    toast(`The digest of the last seven days is queued for ${format.count(queued, 'channel')}.`);
  };
  return (
    <>
      {channels.some(({ id, enabled }) => enabled && digest.channelIds.includes(id)) && (
        <ActionButton action={send}>Send it now</ActionButton>
      )}
      <DialogButton variant="primary" label="Edit" title="Weekly digest">
        <DigestForm digest={digest} channels={channels} />
      </DialogButton>
    </>
  );
}

function DigestForm({ digest, channels }: Props): ReactNode {
  const { enabled, weekday, time, timezone, channelIds } = digest;
  const edit = useEdit({ enabled, weekday, time, timezone, channelIds }, digest.version);
  const { draft, bind, set } = edit;
  return (
    <WriteForm
      submit="Save"
      done="The digest is saved."
      edit={edit}
      onSubmit={({ version, reason }) => call('updateNotificationDigest', { version, body: { ...draft, reason } })}
    >
      <Checkbox label="Send it every week" {...bind('enabled')} />
      <div className="fields">
        <SelectField
          label="Day"
          name="weekday"
          options={WEEKDAYS}
          value={WEEKDAYS[draft.weekday]}
          onChange={(day) => set({ weekday: WEEKDAYS.indexOf(day) })}
        />
        <TextField label="Time" type="time" required {...bind('time')} />
      </div>
      <TextField label="Time zone" required suggestions={Intl.supportedValuesOf('timeZone')} {...bind('timezone')} />
      <ChannelsField required={draft.enabled} channels={channels} {...bind('channelIds')} />
    </WriteForm>
  );
}
