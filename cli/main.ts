#!/usr/bin/env node
// Only what --help needs is loaded up front. Each command imports its own code when it runs.
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { SetupError } from '../domain/problem.ts';
import { SourceError } from '../domain/rightsizing/usage-source.ts';
import { defineAgent } from './agent/command.ts';
import { UsageError } from './arguments.ts';
import { defineBacktest } from './backtest/command.ts';
import { defineClusters } from './clusters/command.ts';
import { defineDoctor } from './doctor/command.ts';
import { defineLogin, defineLogout } from './login/command.ts';
import { definePatch } from './patch/command.ts';
import { definePause, defineResume } from './pause/command.ts';
import { defineReport } from './report/command.ts';
import { defineServe } from './serve/command.ts';
import { defineLease } from './leases/command.ts';
import { defineClient } from './clients/command.ts';
import { defineExporter } from './exporters/command.ts';
import { defineImport } from './import/command.ts';
import { defineTenant } from './tenants/command.ts';
import { defineLedger } from './ledger/command.ts';
import { printable } from './terminal.ts';
import { defineTokens } from './tokens/command.ts';
import { defineUndo } from './undo/command.ts';
import { defineApprove, defineExplain, defineWorkloads } from './workloads/command.ts';

const FAILED = 1;
const MISUSED = 2;

const { version } = createRequire(import.meta.url)('allot/package.json') as { version: string };
const program = new Command('allot')
  .description('Right-size workloads, give teams virtual clusters, and lease hardware.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride();
defineReport(program.command('report'));
defineBacktest(program.command('backtest'));
definePatch(program.command('patch'));
defineServe(program.command('serve'));
defineAgent(program.command('agent'));
defineUndo(program.command('undo'));
program
  .command('version')
  .description('print the version')
  .action(() => void process.stdout.write(`${version}\n`));

program.commandsGroup('With a hub:');
defineLogin(program.command('login'));
defineLogout(program.command('logout'));
defineWorkloads(program.command('workloads'));
defineExplain(program.command('explain'));
defineApprove(program.command('approve'));
definePause(program.command('pause'));
defineResume(program.command('resume'));
defineClusters(program.command('clusters'));
defineTokens(program.command('tokens'));
defineDoctor(program.command('doctor'));
defineLease(program.command('lease'));
defineClient(program.command('client'));
defineExporter(program.command('exporter'));
defineImport(program.command('import'));
defineTenant(program.command('tenant'));
defineLedger(program.command('ledger'));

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
