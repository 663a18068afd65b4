import type { ReactNode } from 'react';
import type { NotificationRule } from '../../../generated/models.ts';
import { listSome } from '../../../platform/domain/text.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Empty,
  format,
  Loaded,
  Table,
  useApi,
  useCan,
} from '../../kit/index.ts';
import { ChannelNames, type WithChannels } from './channel-choice.tsx';
import { RuleForm } from './rule-form.tsx';

export function Rules({ channels }: WithChannels): ReactNode {
  const mayEdit = useCan()('createNotificationRule');
  const rules = useApi('listNotificationRules');
  const add = (
    <DialogButton variant="primary" label="Add a rule">
      <RuleForm channels={channels} />
    </DialogButton>
  );
  return (
    <Card
      title="Rules"
      description="A channel gets an event once, however many rules match."
      actions={mayEdit && channels.length > 0 && add}
    >
      <Loaded read={rules}>
        {({ items }) => (
          <Table
            label="Rules"
            rows={items}
            rowKey={({ id }) => id}
            empty={
              <Empty title="No rules yet">
                {channels.length > 0
                  ? 'No event is sent until a rule asks for it.'
                  : 'A rule needs a channel. Start on the Channels tab.'}
              </Empty>
            }
            columns={[
              {
                title: 'Rule',
                cell: ({ name, enabled }) => (
                  <>
                    <strong>{name}</strong> {!enabled && <Badge>Disabled</Badge>}
                  </>
                ),
              },
              { title: 'Events', cell: ({ eventTypes }) => eventTypes.map(format.words).join(', ') },
              { title: 'Clusters', cell: ({ clusters }) => globs(clusters) },
              { title: 'Namespaces', cell: ({ namespaces }) => globs(namespaces) },
              { title: 'Channels', cell: ({ channelIds }) => <ChannelNames channels={channels} ids={channelIds} /> },
              mayEdit && { ...ACTIONS_COLUMN, cell: (rule) => <Actions rule={rule} channels={channels} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Actions({ rule, channels }: WithChannels & { rule: NotificationRule }): ReactNode {
  return (
    <div className="row">
      <DeleteButton
        what={rule.name}
        done="The rule is deleted."
        version={rule.version}
        onSubmit={({ version, reason }) =>
          call('deleteNotificationRule', { path: { ruleId: rule.id }, version, body: { reason } })
        }
      >
        Events that only this rule matches are no longer sent.
      </DeleteButton>
      <DialogButton small label="Edit" title={`Edit ${rule.name}`}>
        <RuleForm rule={rule} channels={channels} />
      </DialogButton>
    </div>
  );
}

function globs(patterns: string[]): ReactNode {
  return listSome(patterns) || <span className="muted">all</span>;
}
