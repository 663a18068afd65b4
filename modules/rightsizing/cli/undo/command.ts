import { InvalidArgumentError, Option, type Command } from 'commander';
import { durationFrom, moment } from '../../../../platform/cli/arguments.ts';
import { DAY, parseDuration, toSeconds } from '../../../../platform/domain/time.ts';
import type { UndoFlags } from './selection.ts';

const EPILOGUE = `
It talks to the cluster only, so it works while the hub or the agent is down.

Examples:
  allot undo deployment/api -n shop            the latest change of one workload
  allot undo --since 2h --dry-run              what has changed anywhere in two hours
  allot undo --resume deployment/api -n shop   let the agent change it again`;

export function defineUndo(command: Command): void {
  command
    .description('Restore the values from before a change, and stop the agent from changing that workload again.')
    .argument('[workload]', 'NAME, KIND/NAME or NAMESPACE/KIND/NAME')
    .option('-n, --namespace <name>', "default: the kubeconfig's for one workload, else all")
    .option('--since <time>', 'everything from then on: a time, or how long ago, such as 90m', timeOrAge)
    .addOption(
      new Option('--resume', 'allow changes again: for one workload, or all that were stopped').conflicts('since'),
    )
    .option('--dry-run', 'only say what would be done')
    .addOption(
      new Option('--timeout <duration>', 'how long to wait for the pods')
        .argParser(durationFrom(0, DAY))
        .default(300, '5m'),
    )
    .option('--kubeconfig <file>', 'default: KUBECONFIG or ~/.kube/config')
    .option('--context <name>', 'the context in that file')
    .addHelpText('after', EPILOGUE)
    .action(async (workload: string | undefined, flags: UndoFlags) => {
      await (await import('./run.ts')).runUndo(workload, flags);
    });
}

function timeOrAge(text: string): number {
  const now = toSeconds(new Date());
  const age = parseDuration(text);
  if (age !== undefined) return now - age;
  if (!/^\d{4}/.test(text))
    throw new InvalidArgumentError('Give a time such as 2026-01-31T12:00:00Z, or an age such as 90m or 48h.');
  const time = moment(text);
  if (time <= now) return time;
  throw new InvalidArgumentError('That is in the future. A time without a zone is UTC.');
}
