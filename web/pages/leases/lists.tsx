import type { ReactNode } from 'react';
import type { Lease } from '../../../generated/models.ts';
import { alignDown, formatTime, MINUTE, parseTime } from '../../../platform/domain/time.ts';
import {
  ACTIONS_COLUMN,
  Card,
  format,
  Loading,
  Segments,
  Table,
  Time,
  useNow,
  useUrlState,
  type Column,
} from '../../kit/index.ts';
import { LeaseActions } from './actions.tsx';
import { Client, LeaseName, LeaseState } from './cells.tsx';
import type { Lab } from './lab.ts';
import { clientOf, deviceOf, lengthOf, spanOf, stageOf, statusOf, wishOf } from './lease-state.ts';

const AT_FIRST = 15;
const LISTS = [
  { value: 'active', label: 'Active' },
  { value: 'ended', label: 'Ended' },
] as const;

const keyOf = ({ metadata }: Lease): string => metadata.uid;
const NAME: Column<Lease> = { title: 'Lease', cell: (lease) => <LeaseName lease={lease} /> };
const STATE: Column<Lease> = { title: 'State', cell: (lease) => <LeaseState lease={lease} /> };
const DEVICE: Column<Lease> = {
  title: 'Device',
  sortBy: (lease) => deviceOf(lease) ?? '',
  cell: (lease) => deviceOf(lease) ?? <span className="muted">{wishOf(lease)}</span>,
};

export function Queue({ lab }: { lab: Lab }): ReactNode {
  const now = useNow();
  const placeOf = ({ status }: Lease): number => status.queuePosition ?? 0;
  const waiting = lab.active.filter((lease) => stageOf(lease) === 'waiting').sort((a, b) => placeOf(a) - placeOf(b));
  const waitedBy = ({ status }: Lease): number => now - parseTime(status.conditions?.[0]?.lastTransitionTime ?? '');
  return (
    <Card title="Queue" description="A place counts only those who want the same devices.">
      <Table
        label="Queue"
        rows={waiting}
        rowKey={keyOf}
        atFirst={AT_FIRST}
        empty={<p className="muted">Nobody is waiting.</p>}
        columns={[
          { title: 'Place', sortBy: placeOf, cell: (lease) => <strong>{placeOf(lease)}</strong> },
          NAME,
          clientColumn(lab),
          { title: 'Wants', sortBy: wishOf, cell: wishOf },
          { title: 'For', align: 'right', cell: (lease) => format.duration(lengthOf(lease)) },
          { title: 'Waited', align: 'right', sortBy: waitedBy, cell: (lease) => roughly(waitedBy(lease)) },
          {
            title: 'Why',
            cell: (lease) => <span className="muted">{statusOf(lease).message?.replace(/^Place .*?\. /, '')}</span>,
          },
          actionsColumn(lab),
        ]}
      />
    </Card>
  );
}

export function LeaseList({ lab }: { lab: Lab }): ReactNode {
  const url = useUrlState();
  const list = url.oneOf('list', ['ended']) ?? 'active';
  return (
    <Card
      title="Leases and reservations"
      actions={<Segments label="Leases" options={LISTS} value={list} onChange={(to) => url.set({ list: to })} />}
    >
      {list === 'active' ? <Active lab={lab} /> : <Ended lab={lab} />}
    </Card>
  );
}

function Active({ lab }: { lab: Lab }): ReactNode {
  const isOthers = (lease: Lease): number => Number(!lab.own.includes(clientOf(lease)));
  const endOf = (lease: Lease): number => spanOf(lease)?.to ?? 0;
  const leases = lab.active
    .filter((lease) => stageOf(lease) !== 'waiting')
    .sort((a, b) => isOthers(a) - isOthers(b) || endOf(a) - endOf(b));
  return (
    <Table
      label="Active leases"
      rows={leases}
      rowKey={keyOf}
      atFirst={AT_FIRST}
      empty={<p className="muted">No device is held or reserved.</p>}
      columns={[
        NAME,
        clientColumn(lab),
        DEVICE,
        STATE,
        { title: 'Begins', cell: ({ spec, status }) => <Time value={status.beginTime ?? spec.beginTime} /> },
        { title: 'Ends', sortBy: endOf, cell: (lease) => <Time value={formatTime(endOf(lease))} /> },
        { title: 'Shared with', cell: ({ status }) => status.sharedWith?.join(', ') },
        actionsColumn(lab),
      ]}
    />
  );
}

function Ended({ lab }: { lab: Lab }): ReactNode {
  if (!lab.ended) return <Loading />;
  const endOf = ({ status }: Lease): number => parseTime(status.endTime ?? '');
  const heldFor = (lease: Lease): string | undefined => {
    const span = spanOf(lease);
    return span && roughly(span.to - span.from);
  };
  return (
    <Table
      label="Ended leases"
      rows={lab.ended.toSorted((a, b) => endOf(b) - endOf(a))}
      rowKey={keyOf}
      atFirst={AT_FIRST}
      empty={<p className="muted">No lease has ended within the timeline. Choose a longer range to see more.</p>}
      columns={[
        NAME,
        clientColumn(lab),
        DEVICE,
        STATE,
        { title: 'Held for', align: 'right', cell: heldFor },
        { title: 'Ended', sortBy: endOf, cell: ({ status }) => <Time value={status.endTime} /> },
        { title: 'How', cell: (lease) => <span className="muted">{statusOf(lease).message}</span> },
      ]}
    />
  );
}

function clientColumn(lab: Lab): Column<Lease> {
  return { title: 'Client', sortBy: clientOf, cell: (lease) => <Client lab={lab} lease={lease} /> };
}

function actionsColumn(lab: Lab): Column<Lease> | false {
  return (
    lab.actsAs.length > 0 && { ...ACTIONS_COLUMN, cell: (lease) => <LeaseActions small lab={lab} lease={lease} /> }
  );
}

function roughly(seconds: number): string {
  return seconds < MINUTE ? '< 1m' : format.duration(alignDown(seconds, MINUTE));
}
