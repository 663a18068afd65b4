import { Option, type Command } from 'commander';
import { numberFrom, setting } from '../../../../platform/cli/arguments.ts';
import type { PatchFlags } from './input.ts';

const EPILOGUE = `
A hub is called with ALLOT_TOKEN, or else with the stored login. Read-only access is enough.

Examples:
  allot patch deploy --url https://allot.example.com --cluster prod-eu
  allot report --prometheus-url http://localhost:9090 --format json | allot patch deploy --report - --diff

Exit status: 0 when done, 1 on an error or when --check fails, 2 for a wrong command line.`;

export function definePatch(command: Command): void {
  command
    .description(
      'Write recommended requests and limits into plain manifests and Kustomize bases, and change nothing else.',
    )
    .argument('<dir>', 'the folder that holds the manifests')
    .optionsGroup('Where recommendations come from:')
    .option('--report <file>', 'the output of "allot report --format json"; - for standard input')
    .addOption(setting('--url <url>', 'a hub; by default that of the latest "allot login"'))
    .addOption(setting('--hub-ca <file>', "the authority that signed the hub's certificate"))
    .option('--cluster <name>', 'needed when the hub has several')
    .optionsGroup('What to change:')
    .option('-n, --namespace <name>', 'the namespace of manifests that neither name one nor get one from Kustomize')
    .addOption(
      new Option('--min-confidence <ratio>', 'leave workloads with less confidence alone')
        .argParser(numberFrom(0, 1))
        .default(0.7),
    )
    .optionsGroup('Instead of writing:')
    .option('--diff', 'print a unified diff')
    .option('--check', 'exit with 1 when something would change, or when no workload matched')
    .addHelpText('after', EPILOGUE)
    .action(async (directory: string, flags: PatchFlags) => {
      // A hub that is set in the environment gives way to a report that is named on the command line.
      if (flags.report !== undefined && command.getOptionValueSource('url') === 'env') delete flags.url;
      await (await import('./run.ts')).patch(directory, flags);
    });
}
