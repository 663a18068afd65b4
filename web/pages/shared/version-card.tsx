import type { ReactNode } from 'react';
import type { SettingsVersion } from '../../../generated/models.ts';
import { Card, Time } from '../../kit/index.ts';

interface Props extends Pick<SettingsVersion, 'version' | 'actor' | 'createdAt' | 'reason'> {
  actions?: ReactNode;
  /** What it changed. */
  children: ReactNode;
}

export function VersionCard({ version, actor, createdAt, reason, actions, children }: Props): ReactNode {
  const origin = (
    <>
      {actor.name}, <Time value={createdAt} />: {reason}
    </>
  );
  return (
    <Card title={`Version ${version}`} description={origin} actions={actions}>
      {children}
    </Card>
  );
}
