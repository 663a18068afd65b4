// What the hub knows of an exporter, and how one lease hands it over to the next.
//
// An exporter ignores a new lease unless it was told in between that it has none, and it may report Available before
// its lease has ended and not again afterwards. So it is ready once it has been told so and its last word is Available.
import type { ExporterDevice, ExporterState } from '../../../generated/models.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import type { GrantedLease, LabExporter } from './lab.ts';

/** An exporter that says nothing about a lease for so long is taken to have missed it. */
export const UNHEARD_FOR = 30;
const MOST_FAILURES = 3;
export const SET_ASIDE_FOR = 15 * MINUTE;
/** Longer than a clean-up hook should take. */
export const STUCK_AFTER = 5 * MINUTE;

const READY_STATES: ExporterState[] = ['Available', 'Unspecified'];
const FAILED_STATES: ExporterState[] = ['BeforeLeaseHookFailed', 'AfterLeaseHookFailed'];

/** `db/leases/gauges.ts` has the same rule in SQL. */
export function isOnline({ devices, stream, state }: LabExporter): boolean {
  return devices !== undefined && stream !== undefined && state !== 'Offline';
}

/** An imported exporter talks to the old controller until the lab has moved. */
export function hasEverConnected(exporter: LabExporter): boolean {
  return isOnline(exporter) || exporter.presenceAt !== exporter.createdAt;
}

/** For an exporter that no lease holds. */
export function isReady(exporter: LabExporter, now: number): boolean {
  const { state, serving, unheardSince = -Infinity } = exporter;
  return isOnline(exporter) && !serving && READY_STATES.includes(state) && now >= unheardSince + UNHEARD_FOR;
}

/** For an exporter that no lease holds. */
export function isStuck(exporter: LabExporter, now: number): boolean {
  return isOnline(exporter) && !isReady(exporter, now) && now >= exporter.stateAt + STUCK_AFTER;
}

export function isSetAside({ setAsideUntil = -Infinity }: LabExporter, now: number): boolean {
  return now < setAsideUntil;
}

/** Whether a reservation can count on it. */
export function isWorking(exporter: LabExporter, now: number): boolean {
  return isOnline(exporter) && !isSetAside(exporter, now);
}

export function hasFailed({ state }: LabExporter): boolean {
  return FAILED_STATES.includes(state);
}

export function registered(exporter: LabExporter, devices: ExporterDevice[] | undefined, now: number): LabExporter {
  return changed(exporter, { devices }, now);
}

export function streamOpened(exporter: LabExporter, stream: string, now: number): LabExporter {
  return changed(exporter, { stream, state: exporter.state === 'Offline' ? 'Unspecified' : exporter.state }, now);
}

/** Changes nothing when a newer stream has taken its place. */
export function streamClosed(exporter: LabExporter, stream: string, now: number): LabExporter {
  return exporter.stream === stream ? changed(exporter, { stream: undefined }, now) : exporter;
}

export function reported(
  exporter: LabExporter,
  report: Pick<LabExporter, 'state' | 'message'>,
  now: number,
): LabExporter {
  const next = changed(exporter, { state: report.state, message: report.message, unheardSince: undefined }, now);
  if (!hasFailed(next) || next.failedLease === next.lastLease) return next;
  const failures = next.failures + 1;
  const setAsideUntil = failures >= MOST_FAILURES ? now + SET_ASIDE_FOR : undefined;
  return { ...next, failures, failedLease: next.lastLease, setAsideUntil };
}

/** Whether the exporter has yet to be told where it stands. */
export function isBehind({ serving, lastLease }: LabExporter, holder: GrantedLease | undefined): boolean {
  return serving ? lastLease !== holder?.uid : holder !== undefined;
}

/** One step towards `holder`: the end of the last lease comes first. It is stored before it is sent. */
export function told(exporter: LabExporter, holder: GrantedLease | undefined, now: number): LabExporter {
  if (!isBehind(exporter, holder)) return exporter;
  if (exporter.serving) return { ...exporter, serving: false, stateAt: now };
  const failures = exporter.failedLease === exporter.lastLease ? exporter.failures : 0;
  return { ...exporter, serving: true, lastLease: holder?.uid, unheardSince: now, stateAt: now, failures };
}

function changed(exporter: LabExporter, change: Partial<LabExporter>, now: number): LabExporter {
  const next = { ...exporter, ...change };
  return {
    ...next,
    presenceAt: isOnline(next) === isOnline(exporter) ? exporter.presenceAt : now,
    stateAt: next.state === exporter.state && isOnline(exporter) ? exporter.stateAt : now,
  };
}
