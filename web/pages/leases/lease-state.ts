// Where a lease or a device stands, in a word.
import type { Exporter, Lease, LeaseCondition } from '../../../generated/models.ts';
import { formatSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { parseDuration, parseTime } from '../../../platform/domain/time.ts';
import { format, type Tone } from '../../kit/index.ts';

export type Stage = 'holding' | 'waiting' | 'scheduled' | 'ended';

export interface Status {
  label: string;
  tone: Tone;
  message?: string;
}

export function stageOf({ status }: Lease): Stage {
  if (status.ended) return 'ended';
  if (status.exporterRef) return 'holding';
  return status.queuePosition === undefined ? 'scheduled' : 'waiting';
}

/** The first condition is a warning if there is one. */
export function statusOf(lease: Lease): Status {
  const { type = '', reason = '', message: text = '' } = lease.status.conditions?.[0] ?? {};
  const message = format.withLocalTimes(text);
  switch (stageOf(lease)) {
    case 'holding':
      if (type === 'Ready') return { label: 'Holding', tone: 'info', message };
      return { label: type === 'Preempting' ? 'Making way' : 'Device offline', tone: 'warn', message };
    case 'waiting':
      return { label: 'Waiting', tone: 'warn', message };
    case 'scheduled':
      return { label: lease.status.reservedExporterRef ? 'Reserved' : 'Scheduled', tone: 'neutral', message };
    case 'ended':
      return {
        label: format.words(reason),
        tone: ['Released', 'Expired'].includes(reason) ? 'neutral' : 'bad',
        message,
      };
  }
}

export function deviceStatusOf({ spec, status }: Exporter): Status {
  const { exporterStatus: state = 'Offline', leaseRef, conditions = [] } = status;
  const message = status.statusMessage && format.withLocalTimes(status.statusMessage);
  if (state === 'Offline') return { label: 'Offline', tone: leaseRef ? 'bad' : 'neutral', message };
  if (state.endsWith('Failed')) return { label: 'Hook failed', tone: 'bad', message };
  if (conditions.some(isDegraded)) return { label: 'Degraded', tone: 'bad', message };
  if (leaseRef) return { label: state === 'BeforeLeaseHook' ? 'Preparing' : 'Leased', tone: 'info' };
  if (spec.enabled === false) return { label: 'Disabled', tone: 'neutral' };
  const isFree = state === 'Available' || state === 'Unspecified';
  return isFree ? { label: 'Free', tone: 'good' } : { label: 'Cleaning up', tone: 'warn', message };
}

function isDegraded({ type, status }: LeaseCondition): boolean {
  return type === 'Degraded' && status === 'True';
}

export function clientOf({ spec }: Lease): string {
  return spec.clientRef.name ?? '';
}

/** The device that it holds, held or has reserved. */
export function deviceOf({ status }: Lease): string | undefined {
  return (status.exporterRef ?? status.reservedExporterRef)?.name;
}

export function wishOf({ spec }: Lease): string {
  return spec.exporterRef?.name ?? formatSelector(spec.selector ?? {});
}

export function lengthOf({ spec }: Lease): number {
  return parseDuration(spec.duration ?? '') ?? 0;
}

/** When it has its device. Undefined for one that waits, or never got one. */
export function spanOf(lease: Lease): { from: number; to: number } | undefined {
  const { spec, status } = lease;
  const begin = status.beginTime ?? (status.ended ? undefined : spec.beginTime);
  if (begin === undefined) return undefined;
  const end = status.endTime ?? status.expiresAt;
  return { from: parseTime(begin), to: end === undefined ? parseTime(begin) + lengthOf(lease) : parseTime(end) };
}

/** A generated name starts with the time, so its end tells leases apart. */
export function shortNameOf({ metadata: { name, uid } }: Lease): string {
  return name === uid ? `…${name.slice(-8)}` : name;
}
