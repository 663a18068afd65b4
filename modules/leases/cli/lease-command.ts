import { Option, type Command } from 'commander';
import { commaSeparated, moment } from '../../../platform/cli/arguments.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import type { AcquireFlags } from './acquire.ts';
import { defineNamespace, definePolicy } from './admin-command.ts';
import type { ExtendFlags, ShareFlags } from './changes.ts';
import { allTerms, asClient, lengthFrom, pair, pairs, withSelector, type LeaseFlags } from './options.ts';
import type { ListFlags } from './reads.ts';

const LEASE_ARGUMENT = 'the lease (default: $JMP_LEASE)';
const EPILOGUE = `
Examples:
  export JMP_LEASE=$(allot lease acquire -l board=rpi4 --duration 01:00:00)
  jmp shell -- j power on
  allot lease extend --by 30m
  allot lease release`;

export function defineLease(command: Command): void {
  command.addHelpText('after', EPILOGUE);
  defineAcquire(command.command('acquire'));
  defineReads(command);
  defineExtend(command.command('extend'));
  defineChanges(command);
  defineNamespace(command.command('namespace'));
  definePolicy(command.command('policy'));
}

function defineAcquire(command: Command): void {
  withSelector(command.description("wait for a device, and print the lease's name"), 'any exporter with these labels')
    .option('--exporter <name>', 'only this exporter')
    .option('--allow-disabled', 'with --exporter, also if it is disabled or set aside')
    .addOption(
      new Option('--duration <duration>', 'how long to hold it, such as 01:30:00 or 90m')
        .argParser(lengthFrom(1))
        .default(30 * MINUTE, '30m'),
    )
    .option('--timeout <duration>', "give up after this long (default: the ClientConfig's, or 2h)", lengthFrom(0))
    .option('--no-wait', 'leave the request in the queue, and return at once')
    .option('--begin <time>', 'reserve a device from this time, UTC unless it has an offset', moment)
    .option('--tag <key=value>', 'to find the lease by; repeatable', pairs)
    .option('--context <key=value>', "for the exporter's log; repeatable", pair)
    .option('--share <client>', 'who else may connect; repeatable', commaSeparated)
    .addOption(
      new Option('--as <client>', 'on the signed-in hub, the Client that owns it (default: your only one)').conflicts([
        'client',
        'clientConfig',
      ]),
    );
  asClient(command).action(async (flags: AcquireFlags) => {
    await (await import('./acquire.ts')).acquire(flags);
  });
}

function defineReads(command: Command): void {
  const list = command.command('list').alias('ls').description('list who holds a device and who waits');
  withSelector(list, 'only leases with these labels')
    .option('--tag <terms>', 'the same, for tags', allTerms)
    .option('--owner <client>', "only this client's")
    .option('-a, --all', 'also those that have ended');
  asClient(list).action(async (flags: ListFlags) => {
    await (await import('./reads.ts')).list(flags);
  });
  asClient(command.command('get').description('show a lease').argument('[name]', LEASE_ARGUMENT)).action(
    async (name: string | undefined, flags: LeaseFlags) => {
      await (await import('./reads.ts')).get(name, flags);
    },
  );
}

function defineExtend(command: Command): void {
  command
    .description("move a lease's end, and print the new one")
    .argument('[name]', LEASE_ARGUMENT)
    .addOption(
      new Option('--by <duration>', 'this much later').argParser(lengthFrom(1)).conflicts(['until', 'duration']),
    )
    .addOption(
      new Option('--until <time>', 'to this time, UTC unless it has an offset').argParser(moment).conflicts('duration'),
    )
    .option('--duration <duration>', 'to this whole length, counted from its start', lengthFrom(1))
    .option('--shorten', 'let --until or --duration make it shorter');
  asClient(command).action(async (name: string | undefined, flags: ExtendFlags) => {
    await (await import('./changes.ts')).extend(name, flags);
  });
}

function defineChanges(command: Command): void {
  const share = command
    .command('share')
    .description('let other clients connect to the device')
    .argument('<name>', 'the lease')
    .argument('<clients...>', 'Clients in its namespace')
    .option('--remove', 'stop sharing it with them');
  asClient(share).action(async (name: string, clients: string[], flags: ShareFlags) => {
    await (await import('./changes.ts')).share(name, clients, flags);
  });

  const transfer = command
    .command('transfer')
    .description('give a granted lease to another client')
    .argument('<name>', 'the lease')
    .argument('<client>', 'the new owner');
  asClient(transfer).action(async (name: string, client: string, flags: LeaseFlags) => {
    await (await import('./changes.ts')).transfer(name, client, flags);
  });

  const release = command
    .command('release')
    .description('give devices back, or withdraw requests; safe to repeat')
    .argument('[names...]', 'the leases (default: $JMP_LEASE)');
  asClient(release).action(async (names: string[], flags: LeaseFlags) => {
    await (await import('./changes.ts')).release(names, flags);
  });
}
