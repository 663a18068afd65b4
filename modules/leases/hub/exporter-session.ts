// What a running exporter does: it registers, reports, and is told which lease it serves.
import { v4 as uuid } from 'uuid';
import { markSeen } from '../../../db/leases/liveness.ts';
import type { ExporterDevice, ExporterState } from '../../../generated/models.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { shorten } from '../../../platform/domain/text.ts';
import { requireHolder } from '../domain/access.ts';
import { release } from '../domain/changes.ts';
import { isBehind, registered, reported, streamClosed, streamOpened, told } from '../domain/exporter-state.ts';
import { holdersOf, isHolding, put, type GrantedLease, type Lab, type LabExporter } from '../domain/lab.ts';
import { find } from '../domain/objects.ts';
import { callerOf, isCurrent, tokenRevoked, type DeviceIdentity } from './authentication.ts';
import type { LeasesHub } from './context.ts';
import type { LabChange } from './labs.ts';
import { requireLease } from './reading.ts';
import type { Interest } from './watchers.ts';

const MOST_DEVICE_BYTES = 256 * 1024;
const LONGEST_MESSAGE = 1024;

export type Assignment = { leased: false } | { leased: true; lease: string; client: string; context: Labels };

export async function register(hub: LeasesHub, identity: DeviceIdentity, devices: ExporterDevice[]): Promise<void> {
  if (JSON.stringify(devices).length > MOST_DEVICE_BYTES) {
    throw new Problem(413, 'too_many_devices', "An exporter's drivers and their labels may take up 256 KiB.");
  }
  await changeExporter(hub, identity, (exporter, { now }) => registered(exporter, devices, now));
}

export async function unregister(hub: LeasesHub, identity: DeviceIdentity): Promise<void> {
  await changeExporter(hub, identity, (exporter, { now }) => registered(exporter, undefined, now));
}

/** `releases` ends the lease that the exporter was told of, and never one that it has yet to hear about. */
export async function reportState(
  hub: LeasesHub,
  identity: DeviceIdentity,
  report: { state: ExporterState; message?: string; releases?: boolean },
): Promise<void> {
  const message = report.message && shorten(report.message.replaceAll('\0', ''), LONGEST_MESSAGE);
  await changeExporter(hub, identity, (exporter, { draft, now }) => {
    const holder = report.releases ? holdersOf(draft).get(exporter.name) : undefined;
    if (holder && holder.uid === exporter.lastLease)
      put(draft.leases, release(holder, `the exporter ${exporter.name}`, now));
    return reported(exporter, { state: report.state, message }, now);
  });
}

/** Safe to repeat. */
export async function releaseAsExporter(hub: LeasesHub, identity: DeviceIdentity, name: string): Promise<void> {
  await changeExporter(hub, identity, async (exporter, { tx, draft, now }) => {
    const lease = await requireLease(tx, draft, name);
    requireHolder(lease, exporter.name);
    if (isHolding(lease)) put(draft.leases, release(lease, `the exporter ${exporter.name}`, now));
    return exporter;
  });
}

/**
 * The exporter is online while this runs. It yields the present assignment and then each change, with "no lease" between
 * any two leases. It returns on the signal, and throws when the token is revoked or a newer stream has taken over.
 */
export async function* followAssignments(
  hub: LeasesHub,
  identity: DeviceIdentity,
  signal: AbortSignal,
): AsyncGenerator<Assignment, void> {
  const { watchers, streams, labs } = hub;
  const { namespace, name } = identity;
  const stream = uuid();
  const requireOwnStream = (exporter: LabExporter): LabExporter => {
    if (exporter.stream === stream) return exporter;
    // The other replicas gave this one up while it was frozen or cut off.
    if (!exporter.stream) throw new Problem(503, 'stream_lost', 'The hub lost track of this stream. Open it again.');
    throw new Problem(
      409,
      'stream_replaced',
      `Another stream of the exporter ${name} has taken over. Is it running twice?`,
    );
  };
  const tell = async (): Promise<Lab> =>
    changeExporter(hub, identity, (exporter, { draft, now }) =>
      told(requireOwnStream(exporter), holdersOf(draft).get(name), now),
    );

  streams.add(stream);
  try {
    let lab = await changeExporter(hub, identity, async (exporter, { tx, now }) => {
      await markSeen(tx, 'uid', [exporter.uid]);
      const opened = streamOpened(exporter, stream, now);
      // It may have missed the end of its last lease as well as the start of this one, so it hears both again.
      return opened.serving && opened.unheardSince !== undefined ? { ...opened, serving: false } : opened;
    });
    let sent = servedLease(lab, name);
    yield assignmentOf(sent);
    const interest: Interest = ({ lab, queue }) => [lab.exporters.get(name), queue.calendar.holders.get(name)];
    for await (const view of watchers.follow(namespace, signal, interest)) {
      const seen = requireOwnStream(exporterOf(view.lab, identity));
      const holder = view.queue.calendar.holders.get(name);
      if (!isBehind(seen, holder) && sent?.uid === holder?.uid) continue;
      do {
        lab = await tell();
        const served = servedLease(lab, name);
        if (served?.uid !== sent?.uid) yield assignmentOf((sent = served));
      } while (isBehind(exporterOf(lab, identity), holdersOf(lab).get(name)));
    }
  } finally {
    streams.delete(stream);
    await labs
      .change({ namespace }, ({ draft, now }) => {
        const exporter = draft.exporters.get(name);
        if (exporter) put(draft.exporters, streamClosed(exporter, stream, now));
      })
      // Nobody vouches for the stream any more, so it is found and closed later.
      .catch(() => undefined);
  }
}

/** The active lease that the exporter has been told of. */
function servedLease(lab: Lab, name: string): GrantedLease | undefined {
  const { serving, lastLease } = find(lab, 'exporters', name);
  const holder = holdersOf(lab).get(name);
  return serving && holder?.uid === lastLease ? holder : undefined;
}

function assignmentOf(lease: GrantedLease | undefined): Assignment {
  return lease ? { leased: true, lease: lease.name, client: lease.client, context: lease.context } : { leased: false };
}

async function changeExporter(
  hub: LeasesHub,
  identity: DeviceIdentity,
  change: (exporter: LabExporter, change: LabChange) => LabExporter | Promise<LabExporter>,
): Promise<Lab> {
  const { view } = await hub.labs.change(
    { namespace: identity.namespace, actor: callerOf(identity).actor },
    async (one) => {
      put(one.draft.exporters, await change(exporterOf(one.draft, identity), one));
    },
  );
  return view.lab;
}

function exporterOf(lab: Lab, identity: DeviceIdentity): LabExporter {
  if (identity.kind !== 'exporters' || !isCurrent(lab, identity)) throw tokenRevoked();
  return find(lab, 'exporters', identity.name);
}
