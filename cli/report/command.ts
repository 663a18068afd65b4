import { InvalidArgumentError, Option, type Command } from 'commander';
import { MATCHER_EXAMPLE, parseMatcher } from '../../domain/rightsizing/matchers.ts';
import { DEFAULT_SETTINGS, STRATEGY_NAME, type Settings } from '../../domain/rightsizing/profiles.ts';
import { Profile } from '../../generated/models.ts';
import { commaSeparated, moment, numberFrom, repeated, wholeNumberFrom } from '../arguments.ts';
import { addStoreOptions, type StoreFlags } from '../store-options.ts';
import { awsEndpointSetting } from './aws-options.ts';

const FORMATS = ['table', 'json', 'csv', 'markdown'] as const;

export interface ReportFlags extends StoreFlags {
  usage?: string;
  requests?: string;
  cluster?: string;
  matcher?: string[];
  namespace?: string[];
  until?: number;
  profile: Profile;
  cpuLimits: Settings['cpuLimits'];
  cpuLimitRatio?: number;
  keepMemoryLimits?: boolean;
  prices?: string;
  awsEndpointUrl?: string;
  cpuPrice?: number;
  memoryPrice?: number;
  format: (typeof FORMATS)[number];
  limit?: number;
  minSaving?: number;
}

const EPILOGUE = `
Examples:
  allot report --prometheus-url http://localhost:9090
  allot report --usage usage.csv --requests requests.csv --format json

Exit status: 0 when something was sized, 1 on an error or when nothing could be, 2 for a wrong command line.`;

export function defineReport(command: Command): void {
  command
    .summary('recommend requests and limits, without a hub')
    .description('Recommend requests and limits from a metrics store or a usage file. It only reads.')
    .optionsGroup('What to size:')
    .option('--usage <file>', 'a CSV file of usage, instead of a metrics store')
    .option('--requests <file>', 'a CSV file of the current requests, with --usage')
    .option('--cluster <name>', 'the value of the cluster label; needed when the store holds several')
    .option('--matcher <matcher>', `only series that match, such as '${MATCHER_EXAMPLE}'; repeatable`, matcher)
    .option('-n, --namespace <name>', 'only this namespace; repeatable', commaSeparated)
    .option('--until <time>', "the end of the window (default: now, or a file's last sample)", moment)
    .optionsGroup('How to size:')
    .addOption(new Option('--profile <name>', 'window and headroom').choices(Profile).default(DEFAULT_SETTINGS.profile))
    .addOption(new Option('--strategy <name>', 'the sizing rule').choices([STRATEGY_NAME]).default(STRATEGY_NAME))
    .addOption(
      new Option('--cpu-limits <rule>', 'what happens to CPU limits')
        .choices(['keep', 'remove', 'ratio'])
        .default(DEFAULT_SETTINGS.cpuLimits),
    )
    .option(
      '--cpu-limit-ratio <ratio>',
      'with --cpu-limits ratio: the limit as a multiple of the request',
      numberFrom(1, 100),
    )
    .option('--keep-memory-limits', 'do not set memory limits equal to requests')
    .option('--prices <file|aws>', "price the cluster's nodes from a price file, or ask AWS")
    .addOption(awsEndpointSetting())
    .option('--cpu-price <usd>', 'for one core and hour', numberFrom(0, 1000))
    .option('--memory-price <usd>', 'for one GiB and hour', numberFrom(0, 1000))
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'how to print').choices(FORMATS).default('table'))
    .option('--limit <count>', 'show only the workloads that save the most', wholeNumberFrom(1))
    .option('--min-saving <usd>', 'show only workloads that save this much a month', numberFrom(-Infinity))
    .addHelpText('after', EPILOGUE)
    .action(async (flags: ReportFlags) => {
      // A store that is set in the environment gives way to a file that is named on the command line.
      if (flags.usage !== undefined && command.getOptionValueSource('prometheusUrl') === 'env')
        delete flags.prometheusUrl;
      await (await import('./run.ts')).report(flags);
    });
  addStoreOptions(command);
}

function matcher(text: string, earlier?: string[]): string[] {
  if (parseMatcher(text)) return repeated(text, earlier);
  throw new InvalidArgumentError(`Give one label matcher, such as '${MATCHER_EXAMPLE}'.`);
}
