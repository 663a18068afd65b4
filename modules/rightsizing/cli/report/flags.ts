// The flags of `report` and `backtest`. Both say in the same way where usage comes from.
import type { Command } from 'commander';
import { Profile, SizingStrategy } from '../../../../generated/models.ts';
import { commaSeparated, matcher, moment } from '../../../../platform/cli/arguments.ts';
import type { StoreFlags } from '../../../../platform/cli/store-options.ts';
import { MATCHER_EXAMPLE } from '../../../../platform/domain/matchers.ts';
import type { Settings } from '../../domain/sizing/profiles.ts';

export interface InputFlags extends StoreFlags {
  kubeconfig?: string;
  context?: string;
  prometheusService?: string;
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
    .option('--kubeconfig <file>', 'for finding the store and reading specs (default: KUBECONFIG or ~/.kube/config)')
    .option('--context <name>', "one of the kubeconfig's contexts")
    .option('--prometheus-service <namespace/name:port>', 'the store in the cluster, instead of the one that is found')
    .option('--usage <file>', 'a CSV file of usage, instead of a metrics store')
    .option('--requests <file>', 'a CSV file of the current requests, with --usage')
    .option('--cluster <name>', 'the value of the cluster label; needed when the store holds several')
    .option('--matcher <matcher>', `only series that match, such as '${MATCHER_EXAMPLE}'; repeatable`, matcher)
    .option('-n, --namespace <name>', 'only this namespace; repeatable', commaSeparated)
    .option('--until <time>', `${help.until} (default: now, or a file's last sample)`, moment)
    .hook('preAction', () => {
      // A store that is set in the environment gives way to a source that is named on the command line.
      const named: unknown = command.getOptionValue('usage') ?? command.getOptionValue('prometheusService');
      if (named !== undefined && command.getOptionValueSource('prometheusUrl') === 'env')
        command.setOptionValue('prometheusUrl', undefined);
    });
}

export const BACKTEST_FORMATS = ['table', 'json', 'markdown'] as const;

export interface BacktestFlags extends InputFlags {
  days: number;
  periods: number;
  profile: Profile;
  keepMemoryLimits?: boolean;
  format: (typeof BACKTEST_FORMATS)[number];
}

export const REPORT_FORMATS = ['table', 'json', 'csv', 'markdown', 'html'] as const;

export interface ReportFlags extends InputFlags {
  profile: Profile;
  strategy: SizingStrategy;
  cpuLimits: Settings['cpuLimits'];
  cpuLimitRatio?: number;
  keepMemoryLimits?: boolean;
  memoryLimitEqualsRequest?: boolean;
  cpuPrice?: number;
  memoryPrice?: number;
  format: (typeof REPORT_FORMATS)[number];
  limit?: number;
  minSaving?: number;
}
