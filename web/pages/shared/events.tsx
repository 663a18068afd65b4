import type { ReactNode } from 'react';
import { ResourceName, type AuditEvent, type EventType } from '../../../generated/models.ts';
import { change, RESOURCE_TITLES } from '../../../modules/rightsizing/domain/explaining/amounts.ts';
import { Badge, format, type Tone } from '../../kit/index.ts';

const TONES: Record<EventType, Tone> = {
  applied: 'good',
  skipped: 'neutral',
  blocked: 'warn',
  fallback: 'warn',
  rolled_back: 'bad',
  released: 'neutral',
  failed: 'bad',
};

export function EventBadge({ type }: { type: EventType }): ReactNode {
  return <Badge tone={TONES[type]}>{format.words(type)}</Badge>;
}

export function EventDetails({ event }: { event: AuditEvent }): ReactNode {
  const { reason, message, strategy, containers = [], details = {} } = event;
  const changes = containers.flatMap(({ name, from, to }) =>
    ResourceName.flatMap((resource) => {
      const [before, after] = [from?.requests?.[resource], to?.requests?.[resource]];
      const subject = `${containers.length > 1 ? `${name} ` : ''}${RESOURCE_TITLES[resource]}`;
      return before === after ? [] : `${subject} ${change(before, after, resource)}`;
    }),
  );
  const facts = Object.entries(details).map(([name, value]) => `${format.words(name)}: ${value}`);
  return (
    <>
      {format.words(reason)}
      {message && `: ${message}`}
      <span className="sub">{[...changes, ...(strategy ? [strategy] : []), ...facts].join(' · ')}</span>
    </>
  );
}
