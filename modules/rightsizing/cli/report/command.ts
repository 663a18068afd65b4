import { Option, type Command } from 'commander';
import { Profile, SizingStrategy } from '../../../../generated/models.ts';
import { numberFrom, wholeNumberFrom } from '../../../../platform/cli/arguments.ts';
import { awsEndpointSetting } from '../../../../platform/cli/aws-options.ts';
import { addStoreOptions } from '../../../../platform/cli/store-options.ts';
import { DEFAULT_SETTINGS, DEFAULT_STRATEGY } from '../../domain/sizing/profiles.ts';
import { addInputOptions, REPORT_FORMATS, type ReportFlags } from './flags.ts';
import type { LoadPricing } from './input.ts';

const EPILOGUE = `
Examples:
  allot report
  allot report --context prod-eu --format html > report.html
  allot report --prometheus-url http://localhost:9090
  allot report --usage usage.csv --requests requests.csv --format json

Exit status: 0 when something was sized, 1 on an error or when nothing could be, 2 for a wrong command line.`;

export function defineReport(command: Command, loadPricing: LoadPricing): void {
  command.description('Recommend requests and limits from a cluster, a metrics store or a usage file. It only reads.');
  addInputOptions(command, { group: 'What to size:', until: 'the end of the window' });
  command
    .optionsGroup('How to size:')
    .addOption(new Option('--profile <name>', 'window and headroom').choices(Profile).default(DEFAULT_SETTINGS.profile))
    .addOption(new Option('--strategy <name>', 'the sizing rule').choices(SizingStrategy).default(DEFAULT_STRATEGY))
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
    .option('--keep-memory-limits', 'lower no memory limit, not even one that equals its request')
    .addOption(
      new Option('--memory-limit-equals-request', 'set every memory limit to its request').conflicts(
        'keepMemoryLimits',
      ),
    )
    .option('--prices <file|aws>', "price the cluster's nodes from a price file, or ask AWS")
    .addOption(awsEndpointSetting())
    .option('--cpu-price <usd>', 'for one core and hour', numberFrom(0, 1000))
    .option('--memory-price <usd>', 'for one GiB and hour', numberFrom(0, 1000))
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'how to print').choices(REPORT_FORMATS).default('table'))
    .option('--limit <count>', 'show only the workloads that save the most', wholeNumberFrom(1))
    .option('--min-saving <usd>', 'show only workloads that save this much a month', numberFrom(-Infinity))
    .addHelpText('after', EPILOGUE)
    .action(async (flags: ReportFlags) => {
      await (await import('./run.ts')).report(flags, loadPricing);
    });
  addStoreOptions(command);
}
