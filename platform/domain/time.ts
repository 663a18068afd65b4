// Times are Unix seconds and durations are seconds, as in Prometheus.

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

/** The last second that RFC 3339 can write, and so the last that the embedded engine takes. */
export const END_OF_9999 = 253_402_300_799;

const SECONDS_IN: Record<string, number> = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, m: MINUTE, h: HOUR };
const DURATION_PART = /(\d+(?:\.\d+)?)(ns|us|µs|ms|s|m|h)/gy;

/** Reads Go's notation, such as `1h30m`. */
export function parseDuration(text: string): number | undefined {
  let seconds = 0;
  let length = 0;
  for (const [part, amount, unit = ''] of text.matchAll(DURATION_PART)) {
    seconds += Number(amount) * (SECONDS_IN[unit] ?? NaN);
    length += part.length;
  }
  // The last digits are float noise: 4.1h would come out just short of 14760 s, and print as 4h5m59s.
  seconds = Number(seconds.toPrecision(15));
  return length > 0 && length === text.length && Number.isFinite(seconds) ? seconds : undefined;
}

/** Prints whole seconds as Go does: `336h0m0s`, `5m0s`, `10s`. */
export function formatDuration(seconds: number): string {
  const hours = seconds >= HOUR ? `${Math.floor(seconds / HOUR)}h` : '';
  const minutes = seconds >= MINUTE ? `${Math.floor((seconds % HOUR) / MINUTE)}m` : '';
  return `${hours}${minutes}${Math.floor(seconds % MINUTE)}s`;
}

export function toDate(time: number): Date {
  return new Date(Math.round(time * 1000));
}

export function toSeconds(date: Date): number {
  return date.getTime() / 1000;
}

/** RFC 3339 in UTC, without a fraction when there is none. */
export function formatTime(time: number): string {
  return toDate(time).toISOString().replace('.000Z', 'Z');
}

export function parseTime(text: string): number {
  return Date.parse(text) / 1000;
}

export function alignDown(time: number, step: number): number {
  return Math.floor(time / step) * step;
}

export function alignUp(time: number, step: number): number {
  return Math.ceil(time / step) * step;
}

/** In UTC. */
export function startOfMonth(time: number, monthsLater = 0): number {
  const date = toDate(Math.floor(time));
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater) / 1000;
}
