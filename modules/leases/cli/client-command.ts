import type { Command } from 'commander';
import { commaSeparated } from '../../../platform/cli/arguments.ts';
import type { SpecFlags } from './clients.ts';
import { defineMember } from './member-command.ts';
import { inNamespace, type ObjectFlags } from './options.ts';

const EPILOGUE = `
Example:
  allot client create ci -n lab -l team=firmware -o config > ci.yaml`;

export function defineClient(command: Command): void {
  command.addHelpText('after', EPILOGUE);
  defineMember(command, {
    noun: 'client',
    withSpec,
    withConfig,
    load: async () => (await import('./clients.ts')).clients,
  });
  const update = command.command('update').description('change its user or team; "" removes one');
  inNamespace(withSpec(update.argument('<name>', 'the client'))).action(
    async (name: string, flags: ObjectFlags & SpecFlags) => {
      await (await import('./clients.ts')).update(name, flags);
    },
  );
}

function withSpec(command: Command): Command {
  return command
    .option('--user <name>', 'the user of the hub who may act as this client')
    .option('--team <id>', "whom the ledger charges (default: the namespace's team)");
}

function withConfig(command: Command): Command {
  return command
    .option('--allow <glob>', 'driver classes that jmp may load (default: jumpstarter_driver_*)', commaSeparated)
    .option('--unsafe', 'let jmp load any class that an exporter names');
}
