import { Option, type Command } from 'commander';
import { TokenRole } from '../../../generated/models.ts';
import { reading, withDeadline, writing, type WriteFlags } from '../../../platform/cli/options.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { ADMIN_TOKEN_LIFETIME } from '../domain/limits.ts';
import type { CreateFlags, ListFlags } from './tokens.ts';

export function defineTokens(command: Command): void {
  const list = command
    .command('list', { isDefault: true })
    .description('list tokens (the default)')
    .option('-c, --cluster <name>', "only this cluster's")
    .option('--all', 'revoked ones too');
  reading(list).action(async (flags: ListFlags) => {
    await (await import('./tokens.ts')).list(flags);
  });

  const create = command
    .command('create')
    .description('create a token, and print it')
    .addOption(new Option('--role <role>', 'ui only reads (required)').choices(TokenRole).makeOptionMandatory())
    .option('-c, --cluster <name>', 'the cluster of an agent token')
    .option('-n, --namespace <name>', 'the namespace of a coordination token')
    .option('--description <text>', 'what it is for (default: the reason)')
    .addOption(
      new Option(
        '--never-expires',
        `an admin token otherwise expires after ${ADMIN_TOKEN_LIFETIME / DAY} days`,
      ).conflicts(['for', 'until']),
    );
  writing(withDeadline(create, 'expire')).action(async (flags: CreateFlags) => {
    await (await import('./tokens.ts')).create(flags);
  });

  const revoke = command.command('revoke').description('revoke a token').argument('<id>', 'as "allot tokens" lists it');
  writing(revoke).action(async (id: string, flags: WriteFlags) => {
    await (await import('./tokens.ts')).revoke(id, flags);
  });
}
