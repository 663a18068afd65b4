import type { ReactNode } from 'react';
import { NotificationEventType, type NotificationRule } from '../../../generated/models.ts';
import {
  call,
  Checkbox,
  CheckboxGroup,
  format,
  ListField,
  TextField,
  useEdit,
  WriteForm,
  type Write,
} from '../../kit/index.ts';
import { ChannelsField, type WithChannels } from './channel-choice.tsx';

type Settings = Pick<NotificationRule, 'name' | 'enabled' | 'eventTypes' | 'clusters' | 'namespaces' | 'channelIds'>;

const EVENTS = NotificationEventType.map((value) => ({ value, label: format.words(value) }));
const NEW_RULE: Settings = {
  name: '',
  enabled: true,
  eventTypes: ['rolled_back', 'failed'],
  clusters: [],
  namespaces: [],
  channelIds: [],
};

/** Adds a rule, or edits the one given. */
export function RuleForm({ rule, channels }: WithChannels & { rule?: NotificationRule }): ReactNode {
  const { name, enabled, eventTypes, clusters, namespaces, channelIds } = rule ?? NEW_RULE;
  const edit = useEdit<Settings>({ name, enabled, eventTypes, clusters, namespaces, channelIds }, rule?.version);
  const { draft, bind } = edit;
  const save = ({ reason, version }: Write): Promise<unknown> => {
    const body = { ...draft, reason };
    return rule
      ? call('updateNotificationRule', { path: { ruleId: rule.id }, version, body })
      : call('createNotificationRule', { body });
  };
  return (
    <WriteForm submit={rule ? 'Save' : 'Add the rule'} done="The rule is saved." edit={edit} onSubmit={save}>
      <TextField label="Name" required placeholder="Trouble in prod" codes={['already_exists']} {...bind('name')} />
      <div className="event-types">
        <CheckboxGroup label="Events" required options={EVENTS} {...bind('eventTypes')} />
      </div>
      <div className="fields">
        <ListField label="Clusters" placeholder="All" hint="Names or globs, such as prod-*." {...bind('clusters')} />
        <ListField
          label="Namespaces"
          placeholder="All"
          hint="With any, events that have no namespace do not match."
          {...bind('namespaces')}
        />
      </div>
      <ChannelsField required channels={channels} {...bind('channelIds')} />
      <Checkbox label="Enabled" {...bind('enabled')} />
    </WriteForm>
  );
}
