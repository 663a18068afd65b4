import type { ReactNode } from 'react';
import { Loaded, Page, Tabs, useApi } from '../../kit/index.ts';
import { HistoryLink } from '../identity/audit/history-link.tsx';
import { Channels } from './channels.tsx';
import { Deliveries } from './deliveries.tsx';
import { Digest } from './digest.tsx';
import './notifications.css';
import { Rules } from './rules.tsx';

export default function Notifications(): ReactNode {
  const channels = useApi('listNotificationChannels', {}, { everySeconds: 15 });
  return (
    <Page
      title="Notifications"
      description="A channel says where, a rule says what, and the digest sums up a week."
      actions={<HistoryLink types={['notification']} />}
    >
      <Loaded read={channels}>
        {({ items }) => (
          <Tabs
            label="Notifications"
            tabs={[
              { id: 'channels', label: 'Channels', content: <Channels channels={items} /> },
              { id: 'rules', label: 'Rules', content: <Rules channels={items} /> },
              { id: 'digest', label: 'Digest', content: <Digest channels={items} /> },
              { id: 'deliveries', label: 'Deliveries', content: <Deliveries channels={items} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
