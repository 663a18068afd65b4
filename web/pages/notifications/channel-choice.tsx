// How rules and the digest name their channels.
import type { ReactNode } from 'react';
import type { NotificationChannel } from '../../../generated/models.ts';
import { Badge, CheckboxGroup, type Binding } from '../../kit/index.ts';

export interface WithChannels {
  channels: NotificationChannel[];
}

export function ChannelsField({
  channels,
  ...field
}: WithChannels & Binding<string[]> & { required: boolean }): ReactNode {
  const options = channels.map((channel) => ({ value: channel.id, label: labelOf(channel) }));
  return <CheckboxGroup label="Channels" options={options} {...field} />;
}

export function ChannelNames({ channels, ids }: WithChannels & { ids: string[] }): ReactNode {
  if (ids.length === 0) return <span className="muted">none</span>;
  return (
    <span className="badges">
      {channels
        .filter(({ id }) => ids.includes(id))
        .map((channel) => (
          <Badge key={channel.id} tone={channel.enabled ? 'info' : 'warn'}>
            {labelOf(channel)}
          </Badge>
        ))}
    </span>
  );
}

function labelOf({ name, enabled }: NotificationChannel): string {
  return enabled ? name : `${name} (disabled)`;
}
