import type { ReactNode } from 'react';
import { Badge, Card, Facts, Page, Time, useMe } from '../../kit/index.ts';
import { PasswordForm } from '../../session/password-form.tsx';

export default function Account(): ReactNode {
  const { user, role, scope, teamRoles = [], tokenId, sessionExpiresAt } = useMe();
  const onTeams = teamRoles.map((binding) => (
    <Badge key={binding.team}>
      {binding.role} of {binding.team}
    </Badge>
  ));
  return (
    <Page title="Account">
      <div className="columns">
        <Card title="You">
          <Facts
            facts={{
              Username: user?.username,
              Name: user?.displayName || undefined,
              'E-mail': user?.email,
              'API token': tokenId,
              'On the whole fleet': scope === 'teams' ? 'no role' : <Badge>{user?.role ?? role}</Badge>,
              'On teams': onTeams.length > 0 ? <span className="badges">{onTeams}</span> : undefined,
              'Session ends': sessionExpiresAt && <Time value={sessionExpiresAt} />,
            }}
          />
        </Card>
        {user && (
          <Card title="Password">
            {user.source === 'oidc' ? (
              <p className="muted">Your identity provider keeps your password, and its groups set your roles.</p>
            ) : (
              <PasswordForm />
            )}
          </Card>
        )}
      </div>
    </Page>
  );
}
