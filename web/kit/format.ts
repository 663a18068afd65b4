// Numbers for people. The console is in English, so they are written the same way in every browser.
import { DAY, HOUR, MINUTE } from '../../platform/domain/time.ts';

export { percent } from '../../modules/rightsizing/domain/explaining/amounts.ts';

const LOCALE = 'en-US';
const CENTS = new Intl.NumberFormat(LOCALE, { style: 'currency', currency: 'USD', signDisplay: 'negative' });
const WHOLE_DOLLARS = new Intl.NumberFormat(LOCALE, {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 0,
  signDisplay: 'negative',
});
const UP_TO_TWO_DECIMALS = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });
const THREE_DIGITS = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const BINARY_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DATE = { year: 'numeric', month: 'short', day: 'numeric' } as const;

/** "$1,234.50" */
export function dollars(amount: number): string {
  return CENTS.format(amount);
}

/** For headlines and axes: no cents from $100 up, nor on a whole amount. */
export function roundDollars(amount: number): string {
  return (Math.abs(amount) >= 100 || Number.isInteger(amount) ? WHOLE_DOLLARS : CENTS).format(amount);
}

/** "12,345", "0.25" */
export function number(value: number): string {
  return UP_TO_TWO_DECIMALS.format(value);
}

/** "1,200 workloads", "1 policy" */
export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** "250m", "1.5 cores" */
export function cores(value: number): string {
  if (value !== 0 && Math.abs(value) < 1) return `${rounded(value * 1000)}m`;
  return `${rounded(value)} ${value === 1 ? 'core' : 'cores'}`;
}

/** "1.5 GiB" */
export function bytes(value: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(value), 1)) / 10), BINARY_UNITS.length - 1);
  return `${rounded(value / 1024 ** power)} ${BINARY_UNITS[power] ?? ''}`;
}

/** Its two largest units: "3d 4h", "5m", "40s". */
export function duration(seconds: number): string {
  const whole = Math.round(Math.abs(seconds));
  const parts = [
    [Math.floor(whole / DAY), 'd'],
    [Math.floor((whole % DAY) / HOUR), 'h'],
    [Math.floor((whole % HOUR) / MINUTE), 'm'],
    [whole % MINUTE, 's'],
  ] as const;
  const first = parts.findIndex(([amount]) => amount > 0);
  const shown = parts.slice(first, first + 2).filter(([amount]) => amount > 0);
  return shown.map(([amount, unit]) => `${amount}${unit}`).join(' ') || '0s';
}

/** "5m ago", "in 2h 30m" */
export function relativeTime(time: number, now: number): string {
  const distance = Math.abs(time - now);
  if (distance < MINUTE) return time > now + 5 ? 'in under a minute' : 'just now';
  if (time > now) return `in ${duration(Math.round(distance / MINUTE) * MINUTE)}`;
  return `${duration(distance).split(' ')[0] ?? ''} ago`;
}

/** In the browser's time zone: "Jan 31, 2026, 14:05". */
export function dateTime(time: number): string {
  return new Date(time * 1000).toLocaleString(LOCALE, { ...DATE, ...CLOCK });
}

/** A message from the hub, with the times that it names in the browser's time zone. */
export function withLocalTimes(message: string): string {
  return message.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, (time) =>
    new Date(time).toLocaleString(LOCALE, { ...DATE, ...CLOCK, second: time.endsWith(':00Z') ? undefined : '2-digit' }),
  );
}

/** For the hub's days and months, which are UTC's: "Jan 31, 2026", "Jan 2026". */
export function utcDate(time: number, unit: 'day' | 'month' = 'day'): string {
  const day = unit === 'day' ? DATE.day : undefined;
  return new Date(time * 1000).toLocaleDateString(LOCALE, { ...DATE, day, timeZone: 'UTC' });
}

/** "rolled_back" and "RolledBack" are "Rolled back". Abbreviations keep their capitals. */
export function words(name: string): string {
  const spaced = name.replace(/[_-]/g, ' ').replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  const lowered = spaced.replace(/ [A-Z](?=[a-z])/g, (initial) => initial.toLowerCase());
  return lowered.charAt(0).toUpperCase() + lowered.slice(1);
}

function rounded(value: number): string {
  return Math.abs(value) >= 1000 ? number(Math.round(value)) : THREE_DIGITS.format(value);
}
