import type { ReactNode } from 'react';
import type { Exporter, Lease } from '../../../generated/models.ts';
import { groupBy } from '../../../platform/domain/collections.ts';
import { formatSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  Card,
  Empty,
  format,
  Search,
  Segments,
  Table,
  Time,
  useUrlState,
} from '../../kit/index.ts';
import { AcquireButton } from './acquire.tsx';
import { Client } from './cells.tsx';
import { MOST_ENDED, type Lab } from './lab.ts';
import { clientOf, deviceOf, deviceStatusOf, stageOf } from './lease-state.ts';
import { Legend, RANGE_NAMES, Scale, Track, type Period } from './timeline.tsx';

interface Row {
  exporter: Exporter;
  name: string;
  labels: string;
  leases: Lease[];
  holder: Lease | undefined;
}

export function Devices({ lab, period }: { lab: Lab; period: Period }): ReactNode {
  const url = useUrlState();
  const rows = rowsOf(lab).filter((row) => matches(row, url.get('q')));
  const actions = (
    <>
      <Search label="Name, label, state or holder" value={url.get('q')} onChange={(q) => url.set({ q })} />
      <Segments label="Range" options={RANGE_NAMES} value={period.name} onChange={(range) => url.set({ range })} />
    </>
  );
  const empty =
    lab.exporters.length > 0 ? (
      <Empty title="No device matches">Try fewer words.</Empty>
    ) : (
      <Empty title="No devices in this namespace">
        An admin adds one with <code>allot exporter create</code>.
      </Empty>
    );
  return (
    <Card title="Devices" actions={actions}>
      <Table
        label="Devices"
        rows={rows}
        rowKey={({ name }) => name}
        atFirst={20}
        empty={empty}
        columns={[
          {
            title: 'Device',
            sortBy: ({ name }) => name,
            cell: ({ name, labels }) => (
              <>
                <strong className="nowrap">{name}</strong>
                <span className="sub clipped" title={labels}>
                  {labels}
                </span>
              </>
            ),
          },
          { title: 'State', sortBy: ({ exporter }) => deviceStatusOf(exporter).label, cell: State },
          {
            title: 'Holder',
            sortBy: ({ holder }) => (holder ? clientOf(holder) : ''),
            cell: ({ holder }) =>
              holder && (
                <>
                  <Client lab={lab} lease={holder} />
                  <span className="sub nowrap">
                    ends <Time value={holder.status.expiresAt} />
                  </span>
                </>
              ),
          },
          {
            title: 'Timeline',
            header: <Scale period={period} />,
            cell: ({ leases }) => <Track period={period} leases={leases} own={lab.own} />,
          },
          lab.actsAs.length > 0 && {
            ...ACTIONS_COLUMN,
            cell: ({ name, exporter }) => exporter.spec.enabled !== false && <AcquireButton lab={lab} device={name} />,
          },
        ]}
      />
      {rows.length > 0 && <Legend />}
      {lab.ended?.length === MOST_ENDED && (
        <p className="sub">Of the leases that have ended, the last {format.number(MOST_ENDED)} are shown.</p>
      )}
    </Card>
  );
}

function State({ exporter }: Row): ReactNode {
  const { label, tone, message } = deviceStatusOf(exporter);
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {message && (
        <span className="sub clipped" title={message}>
          {message}
        </span>
      )}
    </>
  );
}

function rowsOf({ exporters, active, ended = [] }: Lab): Row[] {
  const byDevice = groupBy([...ended, ...active], deviceOf);
  return exporters.map((exporter) => {
    const { name, labels } = exporter.metadata;
    const leases = byDevice.get(name) ?? [];
    const holder = leases.find((lease) => stageOf(lease) === 'holding');
    return { exporter, name, labels: formatSelector({ matchLabels: labels }).replaceAll(',', ', '), leases, holder };
  });
}

function matches({ exporter, name, labels, holder }: Row, search = ''): boolean {
  const text = [name, labels, deviceStatusOf(exporter).label, holder && clientOf(holder)].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
