import { readFileSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { isReservedLabel, MATCHER_EXAMPLE, parseMatcher } from '../domain/matchers.ts';
import { messageOf } from '../domain/text.ts';
import { DAY, formatDuration, parseDuration } from '../domain/time.ts';

/** The command line asks for something impossible. Unlike commander's own errors, it never repeats the value. */
export class UsageError extends Error {}

/** An option that can also be set as a variable: `--data-dir` as ALLOT_DATA_DIR. An empty variable is not set. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `ALLOT_${option.name().toUpperCase().replaceAll('-', '_')}`;
  // commander would switch a flag on for any value at all, "false" included.
  const unset = option.isBoolean() ? /^(?:|0|false|no|off)$/i : /^$/;
  if (unset.test(process.env[variable] ?? '')) Reflect.deleteProperty(process.env, variable);
  return option.env(variable);
}

export function durationSetting(flag: string, description: string, fallback: string, min = 0): Option {
  const parse = durationFrom(min, DAY);
  return setting(`${flag} <duration>`, description).argParser(parse).default(parse(fallback), fallback);
}

export function logLevelSetting(): Option {
  return setting('--log-level <level>', 'for the JSON lines on standard error')
    .choices(['debug', 'info', 'warn', 'error'])
    .default('info');
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...value
      .split(',')
      .map((entry) => entry.trim())
      .filter(Boolean),
  ];
}

export function numberFrom(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(min === -Infinity ? 'Give a number.' : `Give a number ${range}.`);
  };
}

export function wholeNumberFrom(min: number, max?: number): (text: string) => number {
  return (text) => {
    const value = numberFrom(min, max)(text);
    if (Number.isInteger(value)) return value;
    throw new InvalidArgumentError('Give a whole number.');
  };
}

export function durationFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const seconds = parseDuration(text) ?? NaN;
    if (seconds >= min && seconds <= max) return seconds;
    throw new InvalidArgumentError(
      `Give a duration such as 90s or 2h, from ${formatDuration(min)} to ${formatDuration(max)}.`,
    );
  };
}

export function labelName(text: string): string {
  if (/^[a-zA-Z_]\w*$/.test(text) && !isReservedLabel(text)) return text;
  throw new InvalidArgumentError('Give the name of a Prometheus label.');
}

export function matcher(text: string, earlier?: string[]): string[] {
  if (parseMatcher(text)) return repeated(text, earlier);
  throw new InvalidArgumentError(`Give one label matcher, such as '${MATCHER_EXAMPLE}'.`);
}

/** Unix seconds, a date, or a date and time, which is UTC unless it says otherwise. */
export function moment(text: string): number {
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return Number(text);
  const [, date, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text) ?? [];
  const seconds = Date.parse(`${date ?? ''}T${time}${zone}`) / 1000;
  // Date.parse would read the 30th of February as a day in March.
  if (date && seconds > 0 && new Date(date).toISOString().startsWith(date)) return seconds;
  throw new InvalidArgumentError('Give a time such as 2026-01-31T12:00:00Z, a date, or Unix seconds.');
}

export function address(text: string): { host: string; port: number } {
  const [, ipv6, host, port] = /^(?:\[([\da-fA-F:.]+)\]|([\w.-]*)):(\d{1,5})$/.exec(text) ?? [];
  // As in Go, no host means every interface.
  if (Number(port) <= 65535) return { host: ipv6 ?? (host || '0.0.0.0'), port: Number(port) };
  throw new InvalidArgumentError('Give a host and a port, such as 127.0.0.1:8080 or [::1]:8080.');
}

export function urlOption(flag: string, text: string, protocols: string[], example: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && protocols.includes(url.protocol)) return url;
  throw new UsageError(`${flag} must be a URL such as ${example}. Percent-encode special characters in a password.`);
}

export function readFileOption(flag: string, path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new UsageError(`Cannot read ${flag}: ${messageOf(error)}`);
  }
}

/** A certificate and its key, given as two files or not at all. */
export function readKeyPair(
  flags: [cert: string, key: string],
  certFile?: string,
  keyFile?: string,
): { cert: string; key: string } | undefined {
  if (certFile === undefined && keyFile === undefined) return undefined;
  if (certFile === undefined || keyFile === undefined) throw new UsageError(`${flags.join(' and ')} go together.`);
  return { cert: readFileOption(flags[0], certFile), key: readFileOption(flags[1], keyFile) };
}

export interface Address {
  host: string;
  port: number;
}
