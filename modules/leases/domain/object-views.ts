// Namespaces, exporters, clients and policies as the API and the cluster show them.
import type {
  Exporter,
  ExporterAccessPolicy,
  LeaseClient,
  LeaseCondition,
  LeaseMetadata,
  LeaseNamespace,
  LeaseObjectRef,
} from '../../../generated/models.ts';
import { formatDuration } from '../../../platform/domain/time.ts';
import { isOnline, isSetAside, isStuck, SET_ASIDE_FOR, STUCK_AFTER } from './exporter-state.ts';
import type { Lab, LabClient, LabExporter, LabNamespace, LabObject, LabPolicy } from './lab.ts';
import { LEASE_API_VERSION } from './names.ts';
import { Queue } from './queue.ts';
import type { Moment } from './settings.ts';
import { formatMoment } from './times.ts';

/** A lab at one moment. Showing many objects from one view shares the work. */
export interface View extends Moment {
  lab: Lab;
  queue: Queue;
  /** The hub's gRPC address. */
  endpoint?: string;
}

export function viewOf(lab: Lab, moment: Moment, endpoint?: string): View {
  let queue: Queue | undefined;
  return {
    ...moment,
    lab,
    endpoint,
    get queue() {
      return (queue ??= new Queue(lab, moment.now));
    },
  };
}

export function namespaceView({ name, version, team, cluster, maxWait, idleTimeout }: LabNamespace): LeaseNamespace {
  const [wait, idle] = [maxWait, idleTimeout].map((seconds) =>
    seconds === undefined ? undefined : formatDuration(seconds),
  );
  return { name, version, spec: { team, cluster, maxWait: wait, idleTimeout: idle } };
}

export function clientView({ lab, endpoint }: View, client: LabClient): LeaseClient {
  return {
    apiVersion: LEASE_API_VERSION,
    kind: 'Client',
    metadata: metadataView(lab, client),
    origin: client.origin,
    spec: { username: client.username, team: client.team },
    status: { endpoint },
  };
}

export function policyView({ lab }: View, policy: LabPolicy): ExporterAccessPolicy {
  const { origin, spec } = policy;
  return {
    apiVersion: LEASE_API_VERSION,
    kind: 'ExporterAccessPolicy',
    metadata: metadataView(lab, policy),
    origin,
    spec,
  };
}

/** `lastSeen` changes all the time, so it is not part of the lab. */
export function exporterView(view: View, exporter: LabExporter, lastSeen?: number): Exporter {
  const holder = view.queue.calendar.holders.get(exporter.name);
  const trouble = troubleOf(exporter, holder !== undefined, view.now);
  return {
    apiVersion: LEASE_API_VERSION,
    kind: 'Exporter',
    metadata: metadataView(view.lab, exporter),
    origin: exporter.origin,
    spec: { enabled: exporter.enabled, username: exporter.username },
    status: {
      endpoint: view.endpoint,
      devices: exporter.devices,
      leaseRef: refTo(holder?.name),
      lastSeen: optionalMoment(lastSeen),
      exporterStatus: isOnline(exporter) ? exporter.state : 'Offline',
      statusMessage:
        trouble?.message ?? (isOnline(exporter) || exporter.state === 'Offline' ? exporter.message : undefined),
      conditions: [...presenceOf(exporter), ...(trouble ? [trouble] : [])],
    },
  };
}

function presenceOf(exporter: LabExporter): LeaseCondition[] {
  const { devices, state, presenceAt } = exporter;
  const registration = devices
    ? { reason: 'Register', message: 'It has listed its drivers.' }
    : { reason: 'Unregister', message: 'It is not running. Start it with `jmp run`.' };
  const absence =
    state === 'Offline'
      ? { reason: 'Offline', message: 'It reported that it was going offline.' }
      : { reason: 'Seen', message: 'It is not connected.' };
  const presence = isOnline(exporter) ? { reason: 'Seen', message: 'It is connected.' } : absence;
  return [
    condition('Registered', devices !== undefined, registration, presenceAt),
    condition('Online', isOnline(exporter), presence, presenceAt),
  ];
}

function troubleOf(exporter: LabExporter, isHeld: boolean, now: number): LeaseCondition | undefined {
  const { failures, setAsideUntil = now, state, stateAt } = exporter;
  if (isSetAside(exporter, now)) {
    const message = `Set aside until ${formatMoment(setAsideUntil)}: its hooks failed in ${failures} leases in a row.`;
    return condition('Degraded', true, { reason: 'HooksFailing', message }, setAsideUntil - SET_ASIDE_FOR);
  }
  if (isHeld || !isStuck(exporter, now)) return undefined;
  const message = `It has had no lease since ${formatMoment(stateAt)} and still reports ${state}. Restart it.`;
  return condition('Degraded', true, { reason: 'NotReady', message }, stateAt + STUCK_AFTER);
}

export function metadataView({ namespace }: Lab, { name, uid, version, createdAt, labels }: LabObject): LeaseMetadata {
  return {
    name,
    namespace: namespace.name,
    uid,
    generation: version,
    creationTimestamp: formatMoment(createdAt),
    labels,
  };
}

export function condition(
  type: string,
  holds: boolean,
  { reason, message }: { reason: string; message: string },
  since: number,
): LeaseCondition {
  return { type, status: holds ? 'True' : 'False', reason, message, lastTransitionTime: formatMoment(since) };
}

export function refTo(name: string | undefined): LeaseObjectRef | undefined {
  return name === undefined ? undefined : { name };
}

export function optionalMoment(time: number | undefined): string | undefined {
  return time === undefined ? undefined : formatMoment(time);
}
