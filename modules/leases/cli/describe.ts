// A lease in words.
import type { Lease } from '../../../generated/models.ts';
import type { Column } from '../../../platform/cli/table.ts';
import { formatSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { formatTime, parseDuration, parseTime } from '../../../platform/domain/time.ts';
import { fieldLines, pairsText } from './output.ts';

export const COLUMNS: Column[] = ['Name', 'Client', 'State', 'Exporter', 'Asks for', 'Duration', 'Ends'].map(
  (title) => ({ title }),
);

export function rowOf(lease: Lease): string[] {
  const { metadata, spec } = lease;
  const cells = [spec.clientRef.name, stateOf(lease), exporterOf(lease), wishOf(lease), spec.duration, endOf(lease)];
  return [metadata.name, ...cells.map((cell) => cell ?? '-')];
}

export function describeLease(lease: Lease): string[] {
  const { metadata, spec, status } = lease;
  return fieldLines({
    Name: metadata.name,
    Namespace: metadata.namespace,
    Client: spec.clientRef.name,
    State: stateOf(lease),
    Detail: newsOf(lease),
    'Asks for': wishOf(lease),
    Exporter: exporterOf(lease),
    Duration: spec.duration,
    Requested: metadata.creationTimestamp,
    Begins: status.beginTime ?? spec.beginTime,
    Ends: endOf(lease),
    Priority: status.priority?.toString(),
    'Shared with': status.sharedWith?.join(', '),
    Tags: pairsText(spec.tags),
    Context: pairsText(spec.context),
  });
}

/** What the hub says about it now: its place in the queue, a warning, or why it has ended. */
export function newsOf({ status }: Lease): string {
  return (status.conditions ?? []).map(({ message }) => message).join(' ');
}

export function isReservation({ status }: Lease): boolean {
  return status.conditions?.some(({ reason }) => reason === 'Scheduled') ?? false;
}

/** Unknown while it waits, unless it has asked for a fixed time. */
export function endOf({ spec, status }: Lease): string | undefined {
  const known = status.endTime ?? status.expiresAt ?? spec.endTime;
  if (known !== undefined || spec.beginTime === undefined) return known;
  return formatTime(parseTime(spec.beginTime) + lengthOf({ spec }));
}

export function lengthOf({ spec }: Pick<Lease, 'spec'>): number {
  return parseDuration(spec.duration ?? '') ?? 0;
}

function stateOf(lease: Lease): string {
  const { ended, exporterRef, queuePosition, spotAccess, conditions = [] } = lease.status;
  if (ended) return conditions.at(-1)?.reason ?? 'Ended';
  if (isReservation(lease)) return 'Scheduled';
  if (!exporterRef) return `Waiting (place ${queuePosition ?? '?'})`;
  const warnings = conditions.filter(({ type }) => type !== 'Ready').map(({ type }) => type.toLowerCase());
  const notes = [...(spotAccess ? ['spot'] : []), ...warnings];
  return notes.length > 0 ? `Granted (${notes.join(', ')})` : 'Granted';
}

function exporterOf({ status }: Lease): string | undefined {
  return (status.exporterRef ?? status.reservedExporterRef)?.name;
}

function wishOf({ spec }: Lease): string {
  const pinned = spec.exporterRef?.name;
  return [pinned && `exporter ${pinned}`, formatSelector(spec.selector ?? {})].filter(Boolean).join(', ');
}
