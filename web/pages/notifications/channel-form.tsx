import type { ReactNode } from 'react';
import {
  NotificationChannelType,
  type NotificationChannel,
  type NotificationChannelInput,
} from '../../../generated/models.ts';
import { call, Checkbox, SelectField, TextField, useEdit, WriteForm, type Write } from '../../kit/index.ts';

export const CHANNEL_TYPES: Record<NotificationChannelType, { label: string; url: string }> = {
  slack: { label: 'Slack', url: 'That of an incoming webhook.' },
  teams: { label: 'Microsoft Teams', url: "That of a workflow's or a connector's webhook." },
  webhook: { label: 'Webhook', url: 'It gets a POST with JSON.' },
};

const TYPES = NotificationChannelType.map((value) => ({ value, label: CHANNEL_TYPES[value].label }));
const KEPT = 'Stored. Leave it empty to keep it.';

/** Adds a channel, or edits the one given. */
export function ChannelForm({ channel }: { channel?: NotificationChannel }): ReactNode {
  const { name = '', type = 'slack', enabled = true, secretSet } = channel ?? {};
  const shown = { name, enabled, url: channel?.url, secretSet };
  const edit = useEdit<Omit<NotificationChannelInput, 'reason'>>({ name, type, enabled }, channel?.version, { shown });
  const { draft, bind, set } = edit;
  const save = ({ reason, version }: Write): Promise<unknown> => {
    const body = { ...draft, url: draft.url?.trim() || undefined, secret: draft.secret || undefined, reason };
    return channel
      ? call('updateNotificationChannel', { path: { channelId: channel.id }, version, body })
      : call('createNotificationChannel', { body });
  };
  return (
    <WriteForm submit={channel ? 'Save' : 'Add the channel'} done="The channel is saved." edit={edit} onSubmit={save}>
      <div className="fields">
        <TextField label="Name" required placeholder="platform-alerts" codes={['already_exists']} {...bind('name')} />
        <SelectField
          label="Type"
          options={TYPES}
          disabled={channel !== undefined}
          {...bind('type')}
          onChange={(chosen) => set({ type: chosen, secret: undefined })}
        />
      </div>
      <TextField
        label="URL"
        required={!channel}
        placeholder={channel?.url}
        hint={
          channel ? KEPT : `${CHANNEL_TYPES[draft.type].url} It is stored encrypted, and only its host is shown again.`
        }
        {...bind('url')}
      />
      {draft.type === 'webhook' && (
        <TextField
          label="Signing secret"
          type="password"
          autoComplete="new-password"
          disabled={draft.clearSecret}
          hint={secretSet ? KEPT : 'Optional, of 16 characters or more. Each body is signed with it.'}
          {...bind('secret')}
        />
      )}
      {secretSet && (
        <Checkbox
          label="Remove the stored secret"
          {...bind('clearSecret')}
          onChange={(clearSecret) => set({ clearSecret, secret: undefined })}
        />
      )}
      <Checkbox label="Enabled" hint={channel && 'Disabling it fails what is queued for it.'} {...bind('enabled')} />
    </WriteForm>
  );
}
