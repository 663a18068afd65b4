import type { ReactNode } from 'react';
import type { Lease } from '../../../generated/models.ts';
import { Code, Dialog, Facts, format, Labels, Loaded, Time, useApi, useUrlState } from '../../kit/index.ts';
import { LeaseActions } from './actions.tsx';
import { Client, LeaseState, type LeaseProps } from './cells.tsx';
import type { Lab } from './lab.ts';
import { deviceOf, lengthOf, stageOf, statusOf, wishOf } from './lease-state.ts';

/** For the lease that the address names. */
export function LeaseDetails({ lab }: { lab: Lab }): ReactNode {
  const url = useUrlState();
  const name = url.get('lease');
  return (
    name && (
      <Dialog title={`Lease ${name}`} onClose={() => url.set({ lease: undefined })}>
        <Current lab={lab} name={name} />
      </Dialog>
    )
  );
}

function Current({ lab, name }: { lab: Lab; name: string }): ReactNode {
  const read = useApi('getLease', { path: { namespace: lab.namespace, name } }, { everySeconds: 3 });
  return <Loaded read={read}>{(lease) => <Details lab={lab} lease={lease} />}</Loaded>;
}

function Details({ lab, lease }: LeaseProps): ReactNode {
  const { metadata, spec, status } = lease;
  const mayConnect = [spec.clientRef.name, ...(status.sharedWith ?? [])].some((name = '') => lab.actsAs.includes(name));
  return (
    <>
      <p>
        <LeaseState lease={lease} /> {statusOf(lease).message}
      </p>
      <Facts
        facts={{
          Client: <Client lab={lab} lease={lease} />,
          Device: deviceOf(lease),
          'Asked for': `${wishOf(lease)}, for ${format.duration(lengthOf(lease))}`,
          ...timesOf(lease),
          Priority: status.priority,
          'Shared with': status.sharedWith?.join(', '),
          Tags: spec.tags && <Labels labels={spec.tags} />,
          Context: spec.context && <Labels labels={spec.context} />,
        }}
      />
      {stageOf(lease) === 'holding' && mayConnect && (
        <Code label="Connect" text={`jmp shell --lease ${metadata.name}`} />
      )}
      <LeaseActions lab={lab} lease={lease} />
    </>
  );
}

function timesOf({ metadata, spec, status }: Lease): Record<string, ReactNode> {
  const times = {
    Requested: metadata.creationTimestamp,
    'Scheduled for': spec.beginTime,
    Granted: status.beginTime,
    Ends: status.expiresAt,
    Ended: status.endTime,
  };
  return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time && <Time exact value={time} />]));
}
