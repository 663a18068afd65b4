import { Option, type Command } from 'commander';
import { Profile } from '../../../../generated/models.ts';
import { wholeNumberFrom } from '../../../../platform/cli/arguments.ts';
import { addStoreOptions } from '../../../../platform/cli/store-options.ts';
import { DEFAULT_SETTINGS } from '../../domain/sizing/profiles.ts';
import { addInputOptions, BACKTEST_FORMATS, type BacktestFlags } from '../report/flags.ts';

const EPILOGUE = `
Examples:
  allot backtest --prometheus-url http://localhost:9090 --days 3
  allot backtest --usage usage.csv --periods 2 --format json

Exit status: 0 when something was scored, 1 on an error or when nothing could be, 2 for a wrong command line.`;

export function defineBacktest(command: Command): void {
  command.description(
    "Compute requests from earlier usage and hold them against the days that followed, for Allot's strategies and " +
      'for the rules of KRR and VPA. It only reads.',
  );
  addInputOptions(command, { group: 'What to replay:', until: 'the end of the last period' });
  command
    .optionsGroup('How to replay:')
    .option('--days <count>', 'how long a period holds its requests', wholeNumberFrom(1, 28), 7)
    .option('--periods <count>', 'how many periods, one after the other', wholeNumberFrom(1, 52), 1)
    .addOption(
      new Option('--profile <name>', "the window that every rule learns from, and Allot's headroom")
        .choices(Profile)
        .default(DEFAULT_SETTINGS.profile),
    )
    .option('--keep-memory-limits', 'as for "allot report"')
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'how to print').choices(BACKTEST_FORMATS).default('table'))
    .addHelpText('after', EPILOGUE)
    .action(async (flags: BacktestFlags) => {
      await (await import('./run.ts')).backtest(flags);
    });
  addStoreOptions(command);
}
