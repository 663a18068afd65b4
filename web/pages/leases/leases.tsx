import type { ReactNode } from 'react';
import { maxBy } from '../../../platform/domain/collections.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import {
  Card,
  Code,
  Empty,
  Filter,
  format,
  Loaded,
  Notice,
  Page,
  Stat,
  Time,
  useApi,
  useIsAdmin,
  useMe,
  useNow,
  useUrlState,
} from '../../kit/index.ts';
import { AcquireButton } from './acquire.tsx';
import { LeaseDetails } from './details.tsx';
import { Devices } from './devices.tsx';
import { useLab, type Lab } from './lab.ts';
import './leases.css';
import { LeaseList, Queue } from './lists.tsx';
import { clientOf, deviceStatusOf, stageOf } from './lease-state.ts';
import { periodOf, RANGE_NAMES } from './timeline.tsx';

const ABOUT = { title: 'Leases', description: 'Who has which device, who is next, and what is reserved.' };
const FIRST_STEPS = `allot exporter create bench -n lab -l board=rpi4 -o config > bench.yaml
allot client create me -n lab --user`;

export default function Leases(): ReactNode {
  const url = useUrlState();
  const read = useApi('listLeaseNamespaces', {}, { everySeconds: 30 });
  const names = read.data?.items.map(({ name }) => name) ?? [];
  const namespace = url.get('namespace') ?? names[0];
  if (namespace !== undefined) return <LabPage key={namespace} namespace={namespace} names={names} />;
  return (
    <Page {...ABOUT}>
      <Loaded read={read}>{() => <NoLab />}</Loaded>
    </Page>
  );
}

function NoLab(): ReactNode {
  const [{ user }, isAdmin] = [useMe(), useIsAdmin()];
  return (
    <Card>
      <Empty title="No devices yet">
        {isAdmin
          ? 'Add a device and a client. The first of them creates the namespace.'
          : 'An admin adds devices, and gives you a client to lease them with.'}
      </Empty>
      {isAdmin && <Code label="Set up a lab" text={`${FIRST_STEPS} ${user?.username ?? 'USERNAME'}`} />}
    </Card>
  );
}

function LabPage({ namespace, names }: { namespace: string; names: string[] }): ReactNode {
  const url = useUrlState();
  const period = periodOf(url.oneOf('range', RANGE_NAMES) ?? '12h', useNow());
  const read = useLab(namespace, period.from);
  const actions = (
    <>
      <Filter
        label="Namespace"
        options={names}
        value={namespace}
        onChange={(chosen) => url.set({ namespace: chosen, lease: undefined })}
      />
      {read.data && <AcquireButton lab={read.data} />}
    </>
  );
  return (
    <Page {...ABOUT} actions={actions}>
      <Loaded read={read}>
        {(lab) => (
          <>
            {lab.actsAs.length === 0 && <NoClient />}
            <Totals lab={lab} />
            <Devices lab={lab} period={period} />
            <Queue lab={lab} />
            <LeaseList lab={lab} />
            <LeaseDetails lab={lab} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NoClient(): ReactNode {
  const { user } = useMe();
  if (!user) return null;
  return (
    <Notice tone="neutral">
      To lease a device here you need a client with the username {user.username}. An admin adds one with{' '}
      <code>allot client create</code>.
    </Notice>
  );
}

function Totals({ lab: { exporters, active, own } }: { lab: Lab }): ReactNode {
  const states = exporters.map(deviceStatusOf);
  const free = states.filter(({ label }) => label === 'Free').length;
  const out = states.filter(({ tone }) => tone === 'neutral' || tone === 'bad').length;
  const [holding = [], waiting = [], scheduled = []] = (['holding', 'waiting', 'scheduled'] as const).map((stage) =>
    active.filter((lease) => stageOf(lease) === stage),
  );
  const yours = holding.filter((lease) => own.includes(clientOf(lease))).length;
  const earliest = (times: (string | undefined)[]): string | undefined =>
    maxBy(times, (time) => -parseTime(time ?? ''));
  return (
    <div className="stats">
      <Stat label="Free" value={format.number(free)}>
        of {format.count(exporters.length, 'device')}
        {out > 0 && `, ${format.number(out)} out of service`}
      </Stat>
      <Stat label="Leased" value={format.number(holding.length)}>
        {holding.length > 0 && (
          <>
            {yours > 0 && `${format.number(yours)} by you; `}the next ends{' '}
            <Time value={earliest(holding.map(({ status }) => status.expiresAt))} />
          </>
        )}
      </Stat>
      <Stat label="Waiting" value={format.number(waiting.length)}>
        {waiting.length > 0 && (
          <>
            the first joined{' '}
            <Time value={earliest(waiting.map(({ status }) => status.conditions?.[0]?.lastTransitionTime))} />
          </>
        )}
      </Stat>
      <Stat label="Scheduled" value={format.number(scheduled.length)}>
        {scheduled.length > 0 && (
          <>
            the next begins <Time value={earliest(scheduled.map(({ spec }) => spec.beginTime))} />
          </>
        )}
      </Stat>
    </div>
  );
}
