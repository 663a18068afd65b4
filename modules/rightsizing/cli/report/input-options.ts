// Where usage comes from. `report` and `backtest` take the same options, with those of store-options.ts.
import type { Command } from 'commander';
import { MATCHER_EXAMPLE } from '../../../../platform/domain/matchers.ts';
import { commaSeparated, matcher, moment } from '../../../../platform/cli/arguments.ts';
import type { StoreFlags } from '../../../../platform/cli/store-options.ts';

export interface InputFlags extends StoreFlags {
  usage?: string;
  requests?: string;
  cluster?: string;
  matcher?: string[];
  namespace?: string[];
  until?: number;
  /** Only where a command counts money. */
  prices?: string;
  awsEndpointUrl?: string;
}

export function addInputOptions(command: Command, help: { group: string; until: string }): void {
  command
    .optionsGroup(help.group)
    .option('--usage <file>', 'a CSV file of usage, instead of a metrics store')
    .option('--requests <file>', 'a CSV file of the current requests, with --usage')
    .option('--cluster <name>', 'the value of the cluster label; needed when the store holds several')
    .option('--matcher <matcher>', `only series that match, such as '${MATCHER_EXAMPLE}'; repeatable`, matcher)
    .option('-n, --namespace <name>', 'only this namespace; repeatable', commaSeparated)
    .option('--until <time>', `${help.until} (default: now, or a file's last sample)`, moment)
    .hook('preAction', () => {
      // A store that is set in the environment gives way to a file that is named on the command line.
      if (command.getOptionValue('usage') !== undefined && command.getOptionValueSource('prometheusUrl') === 'env')
        command.setOptionValue('prometheusUrl', undefined);
    });
}
