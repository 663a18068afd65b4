// The options that `allot lease`, `allot client` and `allot exporter` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { withHubOptions, type HubFlags } from '../../../platform/cli/options.ts';
import { DAY, HOUR, MINUTE, parseDuration } from '../../../platform/domain/time.ts';

export const FORMATS = ['table', 'json', 'yaml', 'name'] as const;
const LONGEST_DAYS = 3650;

export interface OutputFlags {
  output: (typeof FORMATS)[number];
}

export interface NamespaceFlags extends HubFlags {
  namespace?: string;
}

export interface ObjectFlags extends NamespaceFlags, OutputFlags {}

export interface SelectorFlags {
  selector?: string;
}

export interface LeaseFlags extends ObjectFlags {
  client?: string;
  clientConfig?: string;
  /** What was typed, without ALLOT_URL and ALLOT_HUB_CA: those may be about another hub than a ClientConfig's. */
  typed: HubFlags;
}

export function withOutput(command: Command, formats: readonly string[] = FORMATS): Command {
  const output = new Option('-o, --output <format>', "json and yaml have the API's own shapes");
  return command.addOption(output.choices(formats).default(formats[0]));
}

/** For a command that needs the signed-in hub. */
export function inNamespace(command: Command, formats?: readonly string[]): Command {
  command.option('-n, --namespace <name>', 'the namespace of devices (default: the only one)');
  return withHubOptions(withOutput(command, formats));
}

/** For a command that works with a ClientConfig too. */
export function asClient(command: Command): Command {
  return withHubOptions(withOutput(command))
    .option('-n, --namespace <name>', "use the signed-in hub and this namespace, and not jmp's current client")
    .addOption(
      new Option('--client <alias>', "one of jmp's clients (default: as jmp chooses)").conflicts('clientConfig'),
    )
    .option('--client-config <file>', 'a ClientConfig')
    .hook('preAction', () => {
      const given = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli');
      command.setOptionValue('typed', Object.fromEntries(given));
    });
}

export function withSelector(command: Command, description: string): Command {
  return command.option('-l, --selector <terms>', `${description}, such as board=rpi4,rack!=b; repeatable`, allTerms);
}

export function allTerms(text: string, earlier?: string): string {
  return earlier === undefined ? text : `${earlier},${text}`;
}

/** Repeatable or comma-separated. */
export function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  return text.split(',').reduce((all, part) => pair(part.trim(), all), earlier);
}

/** Repeatable. The value may hold any character. */
export function pair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Write it as key=value.');
  if (Object.hasOwn(earlier, key)) throw new InvalidArgumentError('Give each key once.');
  return { ...earlier, [key]: value };
}

/** HH:MM:SS, seconds, or a Go duration that may start with days. `1:30` could mean two things, and is refused. */
export function lengthFrom(min: number): (text: string) => number {
  return (text) => {
    const seconds = secondsOf(text.trim());
    if (seconds >= min && seconds <= LONGEST_DAYS * DAY) return Math.ceil(seconds);
    throw new InvalidArgumentError(
      `Give a duration such as 01:30:00, 90m, 1h30m or 2d, from ${min}s to ${LONGEST_DAYS}d.`,
    );
  };
}

function secondsOf(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  const [, hours, minutes, seconds] = /^(\d+):([0-5]\d):([0-5]\d)$/.exec(text) ?? [];
  if (hours !== undefined) return Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds);
  const [, days = '0', rest = text] = /^(\d+)d(.*)$/s.exec(text) ?? [];
  return Number(days) * DAY + (rest === '' && text !== '' ? 0 : (parseDuration(rest) ?? NaN));
}
