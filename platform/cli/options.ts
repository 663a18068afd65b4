// The options that the commands for a hub share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DAY, parseDuration } from '../domain/time.ts';
import { moment, setting } from './arguments.ts';

export interface HubFlags {
  url?: string;
  hubCa?: string;
}

export interface ReadFlags extends HubFlags {
  output: 'table' | 'json' | 'yaml';
}

export interface WriteFlags extends ReadFlags {
  reason: string;
}

export interface DeadlineFlags {
  for?: number;
  until?: number;
}

const LONGEST_SPAN_DAYS = 3650;

export function withHubOptions(command: Command): Command {
  return command
    .optionsGroup('Connection:')
    .addOption(setting('--url <url>', 'the hub; by default that of the latest "allot login"'))
    .addOption(setting('--hub-ca <file>', "the authority that signed the hub's certificate"));
}

export function reading(command: Command): Command {
  const output = new Option('-o, --output <format>', "json and yaml have the API's own shapes");
  return withHubOptions(command.addOption(output.choices(['table', 'json', 'yaml']).default('table')));
}

export function writing(command: Command): Command {
  return reading(command.requiredOption('--reason <text>', 'why, for the audit log (required)', notBlank));
}

/** `what` says what happens then, as in "resume". */
export function withDeadline(command: Command, what: string): Command {
  return command
    .addOption(new Option('--for <duration>', `${what} after this long, such as 2h or 7d`).argParser(span))
    .addOption(
      new Option('--until <time>', `${what} at this time, UTC unless it has an offset`)
        .argParser(moment)
        .conflicts('for'),
    );
}

export function deadlineOf(flags: DeadlineFlags): string | undefined {
  const time = flags.for === undefined ? flags.until : Date.now() / 1000 + flags.for;
  return time === undefined ? undefined : new Date(Math.ceil(time) * 1000).toISOString();
}

/** Repeatable or comma-separated, in any letter case. */
export function anyOf(flags: string, description: string, choices: readonly string[]): Option {
  const choose = (text: string): string => {
    const choice = choices.find((one) => one.toLowerCase() === text.trim().toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    return choice;
  };
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser((text, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...text.split(',').map(choose),
  ]);
}

/** Go's durations, which may start with days here. */
export function span(text: string): number {
  const [, days = '0', rest = ''] = /^(?:(\d+)d)?(.*)$/s.exec(text) ?? [];
  const seconds = Number(days) * DAY + (rest === '' ? 0 : (parseDuration(rest) ?? NaN));
  if (seconds >= 1 && seconds <= LONGEST_SPAN_DAYS * DAY) return seconds;
  throw new InvalidArgumentError(`Give a duration such as 90m, 2h or 7d, of at most ${LONGEST_SPAN_DAYS}d.`);
}

function notBlank(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('Say why the change is made.');
}

/** What a module hands to the command line. `allot --help` loads every list of these, and nothing else. */
export interface CommandEntry {
  name: string;
  summary: string;
  /** Decides the heading in the help. */
  callsHub?: true;
  /** Called only for the command that is named. */
  define(command: Command): Promise<void>;
}
