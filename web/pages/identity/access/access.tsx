import type { ReactNode } from 'react';
import { Page, Tabs } from '../../../kit/index.ts';
import { HistoryLink } from '../audit/history-link.tsx';
import './access.css';
import { SignIn } from './sign-in.tsx';
import { Suspended } from './suspended.tsx';
import { Tokens } from './tokens.tsx';
import { Users } from './users.tsx';

export default function Access(): ReactNode {
  return (
    <Page
      title="Access"
      description="People sign in as users, and programs send tokens."
      actions={<HistoryLink types={['user', 'token']} />}
    >
      <Suspended />
      <Tabs
        label="Access"
        tabs={[
          { id: 'users', label: 'Users', content: <Users /> },
          { id: 'tokens', label: 'API tokens', content: <Tokens /> },
          { id: 'sign-in', label: 'Sign-in and roles', content: <SignIn /> },
        ]}
      />
    </Page>
  );
}
