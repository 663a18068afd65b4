import type { Command } from 'commander';
import { reading, writing, type ReadFlags } from '../../../platform/cli/options.ts';
import type { ReinstateFlags } from './suspended.ts';

export function defineSuspended(command: Command): void {
  const list = command
    .command('list', { isDefault: true })
    .description('list the tokens and users that a restore has suspended (the default)');
  reading(list).action(async (flags: ReadFlags) => {
    await (await import('./suspended.ts')).list(flags);
  });

  const reinstate = command
    .command('reinstate')
    .description('let them work again')
    .argument('[id...]', 'as "allot suspended" lists it, such as token:7')
    .option('--all', 'all that are still suspended');
  writing(reinstate).action(async (ids: string[], flags: ReinstateFlags) => {
    await (await import('./suspended.ts')).reinstate(ids, flags);
  });
}
