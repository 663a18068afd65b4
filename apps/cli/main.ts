#!/usr/bin/env node
// Only the command that is named is defined, and it imports the rest of its code when it runs.
import { Command, CommanderError } from 'commander';
import { VERSION } from '../../platform/adapters/version.ts';
import { UsageError } from '../../platform/cli/arguments.ts';
import { printable } from '../../platform/cli/terminal.ts';
import { SetupError, SourceError } from '../../platform/domain/problem.ts';
import { COMMANDS } from './modules.ts';

const FAILED = 1;
const MISUSED = 2;

const program = new Command('allot')
  .description('Right-size workloads, give teams virtual clusters, and lease hardware.')
  .version(VERSION)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride();

const named = process.argv.slice(2).find((word) => word !== 'help' && !word.startsWith('-'));
const byHeading = {
  'Commands:': COMMANDS.filter(({ callsHub }) => !callsHub),
  'With a hub:': COMMANDS.filter(({ callsHub }) => callsHub),
};
for (const [heading, entries] of Object.entries(byHeading)) {
  for (const entry of entries) {
    const command = program.command(entry.name).helpGroup(heading).summary(entry.summary).description(entry.summary);
    if (entry.name === named) await entry.define(command);
  }
}
program
  .command('version')
  .description('print the version')
  .action(() => void process.stdout.write(`${VERSION}\n`));

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : MISUSED;
  } else if (error instanceof UsageError || error instanceof SetupError || error instanceof SourceError) {
    process.stderr.write(`error: ${error.message.split('\n').map(printable).join('\n')}\n`);
    process.exitCode = error instanceof UsageError ? MISUSED : FAILED;
  } else {
    throw error;
  }
}
