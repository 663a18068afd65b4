import type { ReactNode } from 'react';
import type { Maintenance, UpdateState, UpgradeCommands } from '../../../../generated/models.ts';
import { parseDuration } from '../../../../platform/domain/time.ts';
import { ActionButton, Badge, call, Card, Code, Facts, format, Notice, Time, useCan } from '../../../kit/index.ts';

const STATES: Record<UpdateState, ReactNode> = {
  up_to_date: <Badge tone="good">Up to date</Badge>,
  update_available: <Badge tone="info">Update available</Badge>,
  pending: <Badge>Not checked yet</Badge>,
  failed: <Badge tone="bad">The last check failed</Badge>,
  dev_build: <Badge>A development build, with no version to compare</Badge>,
  disabled: (
    <>
      <Badge>Not checked</Badge> The hub calls nothing until it has <code>--update-url</code>.
    </>
  ),
};

export function Update({ maintenance: { hubVersion, chartVersion, update } }: { maintenance: Maintenance }): ReactNode {
  const { enabled, state, latestVersion, releaseName, releaseURL, publishedAt, checkedAt, error, interval, source } =
    update;
  const mayCheck = useCan()('checkForUpdate') && enabled;
  return (
    <Card
      title="Release"
      actions={mayCheck && <ActionButton action={() => call('checkForUpdate')}>Check now</ActionButton>}
    >
      <Facts
        facts={{
          Hub: <strong>{hubVersion}</strong>,
          Chart: chartVersion,
          Updates: STATES[state],
          Latest: latestVersion && (
            <>
              {releaseURL ? (
                <a href={releaseURL} target="_blank" rel="noreferrer">
                  {latestVersion}
                </a>
              ) : (
                latestVersion
              )}{' '}
              {releaseName}
              {publishedAt && (
                <span className="sub">
                  Published <Time value={publishedAt} />
                </span>
              )}
            </>
          ),
          Checked: enabled ? (
            <>
              <Time value={checkedAt} />
              <span className="sub">
                Every {format.duration(parseDuration(interval) ?? 0)}, at {source}
              </span>
            </>
          ) : undefined,
        }}
      />
      {error && <Notice tone="bad">{error}</Notice>}
    </Card>
  );
}

export function Upgrade({ commands: { version, hubCommand, spokeCommand } }: { commands: UpgradeCommands }): ReactNode {
  return (
    <Card title={`Upgrade to ${version}`} description="Fill in what stands in angle brackets.">
      <Code wraps label="First the hub" text={hubCommand} />
      <Code wraps label="Then each cluster" text={spokeCommand} />
    </Card>
  );
}
