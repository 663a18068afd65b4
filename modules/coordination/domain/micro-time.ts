// Kubernetes' MicroTime. A number of seconds cannot hold every microsecond, so the fraction stays apart.
import { END_OF_9999, parseTime, toDate } from '../../../platform/domain/time.ts';

const EARLIEST = parseTime('0000-01-01T00:00:00Z');
const PARTS = /^(.{19})\.(\d{6})(.+)$/;

/** Undefined outside the years that RFC 3339 can write. */
export function formatMicroTime(seconds: number, microseconds: number): string | undefined {
  if (!(seconds >= EARLIEST && seconds <= END_OF_9999 && microseconds >= 0 && microseconds < 1e6)) return undefined;
  return `${toDate(seconds).toISOString().slice(0, 19)}.${String(microseconds).padStart(6, '0')}Z`;
}

/** The same instant in UTC. Undefined for a date or a time that does not exist. */
export function normalizeMicroTime(text: string): string | undefined {
  const [, local = '', fraction = '', zone = ''] = PARTS.exec(text) ?? [];
  // Date.parse would take February 30 for a day in March.
  if (!formatMicroTime(parseTime(`${local}Z`), 0)?.startsWith(local)) return undefined;
  return formatMicroTime(parseTime(local + zone), Number(fraction));
}
