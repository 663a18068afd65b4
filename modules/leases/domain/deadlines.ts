// The ways in which a lease ends with time.
import { formatDuration } from '../../../platform/domain/time.ts';
import { hasEverConnected, isOnline } from './exporter-state.ts';
import { isHolding, type EndReason, type GrantedLease, type Lab, type LabExporter, type LabLease } from './lab.ts';
import type { Moment } from './settings.ts';
import { endOf, formatMoment } from './times.ts';

export interface Deadline {
  at: number;
  reason: EndReason;
  /** Few deadlines are ever reached, so the words come later. */
  message(): string;
}

/** The first that an active lease will meet, if nothing changes. */
export function deadlineOf(lab: Lab, lease: LabLease, moment: Moment): Deadline {
  const deadlines = isHolding(lease) ? whileHolding(lab, lease, moment) : whileWaiting(lab, lease, moment);
  return deadlines.reduce((first, one) => (one.at < first.at ? one : first));
}

export function expiryOf(lease: GrantedLease): number {
  return endOf(lease, lease.grantedAt);
}

/** For an exporter that is offline. */
export function givenUpAt({ presenceAt }: LabExporter, { upSince, settings }: Moment): number {
  return Math.max(presenceAt, upSince) + settings.exporterGrace;
}

export function idleTimeoutOf({ namespace }: Lab, { settings }: Moment): number {
  return namespace.idleTimeout ?? settings.idleTimeout;
}

function whileHolding(lab: Lab, lease: GrantedLease, moment: Moment): Deadline[] {
  const exporter = lab.exporters.get(lease.exporter);
  if (!exporter)
    return [{ at: 0, reason: 'ExporterDeleted', message: () => `The exporter ${lease.exporter} was deleted.` }];
  if (!lab.clients.has(lease.client)) {
    return [{ at: 0, reason: 'ClientDeleted', message: () => `The client ${lease.client} was deleted.` }];
  }

  const end = expiryOf(lease);
  const deadlines: Deadline[] = [
    { at: end, reason: 'Expired', message: () => `Its time was up at ${formatMoment(end)}.` },
  ];
  if (lease.preemptAt !== undefined) {
    const message = (): string => `The spot lease made way on ${exporter.name} for one that is not spot.`;
    deadlines.push({ at: lease.preemptAt, reason: 'Preempted', message });
  }
  if (lease.origin === 'cluster' && !hasEverConnected(exporter)) return deadlines;
  if (!isOnline(exporter)) {
    const message = (): string =>
      `The exporter ${exporter.name} went offline at ${formatMoment(exporter.presenceAt)} and did not return.`;
    deadlines.push({ at: givenUpAt(exporter, moment), reason: 'ExporterLost', message });
  }
  const idleTimeout = idleTimeoutOf(lab, moment);
  if (idleTimeout > 0) {
    // Activity is recorded only while there is a limit, so a new limit starts everybody afresh.
    const since = Math.max(
      lease.activeAt ?? lease.grantedAt,
      moment.upSince,
      lab.namespace.updatedAt,
      exporter.presenceAt,
    );
    const message = (): string => `Nobody was connected to ${exporter.name} for ${formatDuration(idleTimeout)}.`;
    deadlines.push({ at: since + idleTimeout, reason: 'Idle', message });
  }
  return deadlines;
}

function whileWaiting({ namespace }: Lab, lease: LabLease, { settings }: Moment): Deadline[] {
  const maxWait = Math.min(lease.maxWait ?? Infinity, namespace.maxWait ?? settings.maxWait);
  const deadlines: Deadline[] = [
    {
      at: waitingSince(lease) + maxWait,
      reason: 'WaitTimeout',
      message: () => `No exporter came free within ${formatDuration(maxWait)}.`,
    },
  ];
  if (lease.beginTime !== undefined) {
    const message = (): string => 'No exporter came free before the end of the time that was asked for.';
    deadlines.push({ at: endOf(lease, lease.beginTime), reason: 'WindowPassed', message });
  }
  return deadlines;
}

export function waitingSince({ createdAt, beginTime = createdAt }: LabLease): number {
  return Math.max(createdAt, beginTime);
}
