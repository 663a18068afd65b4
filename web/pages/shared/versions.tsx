import type { ReactNode } from 'react';
import type { SettingsVersion } from '../../../generated/models.ts';
import { Card, Loaded, More, Time, type Pages } from '../../kit/index.ts';

interface ListProps<Version> {
  pages: Pages<Version>;
  empty?: ReactNode;
  children: (version: Version, previous: Version | undefined) => ReactNode;
}

/** The newest first. The oldest that was read waits for the next page, which has what it is compared with. */
export function VersionList<Version>({ pages, empty, children }: ListProps<Version>): ReactNode {
  return (
    <Loaded read={pages}>
      {(versions) => (
        <>
          {versions.length === 0 && empty}
          {versions.slice(0, pages.hasMore ? -1 : undefined).map((one, index) => children(one, versions[index + 1]))}
          <More pages={pages} />
        </>
      )}
    </Loaded>
  );
}

interface CardProps extends Pick<SettingsVersion, 'version' | 'actor' | 'createdAt' | 'reason'> {
  actions?: ReactNode;
  /** What it changed. */
  children: ReactNode;
}

export function VersionCard({ version, actor, createdAt, reason, actions, children }: CardProps): ReactNode {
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
