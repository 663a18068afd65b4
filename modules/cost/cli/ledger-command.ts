import { Option, type Command } from 'commander';
import { LedgerPeriod } from '../../../generated/models.ts';
import { moment } from '../../../platform/cli/arguments.ts';
import { withHubOptions } from '../../../platform/cli/options.ts';
import type { LedgerFlags } from './ledger.ts';

export function defineLedger(command: Command): void {
  command
    .option('--from <time>', 'UTC unless it has an offset (default: the start of the month)', moment)
    .option('--to <time>', 'exclusive (default: now)', moment)
    .addOption(
      new Option('--period <length>', 'one row for each team and period').choices(LedgerPeriod).default('total'),
    )
    .option('--team <id>', 'only this team; repeatable', (id, earlier: string[] | undefined) => [
      ...(earlier ?? []),
      ...id.split(','),
    ])
    .addOption(
      new Option('-o, --output <format>', 'csv, json and yaml have every figure')
        .choices(['table', 'csv', 'json', 'yaml'])
        .default('table'),
    );
  withHubOptions(command).action(async (flags: LedgerFlags) => {
    await (await import('./ledger.ts')).showLedger(flags);
  });
}
