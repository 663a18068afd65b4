import { InvalidArgumentError, Option, type Command } from 'commander';
import { Exclusion, GPUFilter, Mode, RiskFlag } from '../../../../generated/models.ts';
import { commaSeparated, numberFrom, wholeNumberFrom } from '../../../../platform/cli/arguments.ts';
import { anyOf, reading, withDeadline, writing, type ReadFlags } from '../../../../platform/cli/options.ts';
import { parseKind } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { ApproveFlags } from './approve.ts';
import type { NamingFlags } from './find.ts';
import type { ListFlags } from './list.ts';

export function defineWorkloads(command: Command): void {
  command
    .description('List workloads and what they could save. A filter may be repeated or comma-separated.')
    .argument('[text]', 'only those with this text in their namespace or name')
    .option('-c, --cluster <name>', 'only in these clusters', commaSeparated)
    .option('-n, --namespace <name>', 'only in these namespaces', commaSeparated)
    .option('--team <id>', 'only of these teams, or "unassigned"', commaSeparated)
    .option('--kind <kind>', 'only these kinds, such as Deployment or StrimziPodSet', kinds)
    .addOption(anyOf('--mode <mode>', 'only with CPU or memory in these modes', Mode))
    .addOption(anyOf('--exclusion <state>', 'only those that policies exclude, might exclude, or include', Exclusion))
    .addOption(anyOf('--risk <flag>', 'only with these risks', RiskFlag))
    .addOption(anyOf('--gpu <status>', 'only with GPUs', GPUFilter))
    .option('--min-savings <usd>', 'only those that save this much a month', numberFrom(-Infinity))
    .addOption(new Option('--sort <key>', 'the order').choices(['savings', 'confidence', 'name']).default('savings'))
    .addOption(new Option('--order <direction>', 'by default asc for names, else desc').choices(['asc', 'desc']))
    .option('--limit <count>', 'only the first ones; by default all', wholeNumberFrom(1));
  reading(command).action(async (text: string | undefined, flags: ListFlags) => {
    await (await import('./list.ts')).list(text, flags);
  });
}

function kinds(text: string, earlier: string[] = []): string[] {
  const given = commaSeparated(text).map(parseKind);
  if (given.every((kind) => kind !== undefined)) return [...earlier, ...given];
  throw new InvalidArgumentError('Write a kind as Kubernetes does, such as Deployment or StrimziPodSet.');
}

export function defineExplain(command: Command): void {
  reading(namingWorkload(command)).action(async (name: string, flags: ReadFlags & NamingFlags) => {
    await (await import('./explain.ts')).explain(name, flags);
  });
}

export function defineApprove(command: Command): void {
  namingWorkload(command)
    .description(
      "Let the agent apply a workload's recommendation once, to the resources that are in audit. " +
        'An approval lapses after a day, or when a run advises other values.',
    )
    .option('--recommendation <id>', 'refuse unless this, as "allot explain" showed it, is still the latest')
    .option('--override-readiness', 'for admins: approve although the cluster is not ready for automation');
  writing(withDeadline(command, 'expire')).action(async (name: string, flags: ApproveFlags) => {
    await (await import('./approve.ts')).approve(name, flags);
  });
}

function namingWorkload(command: Command): Command {
  return command
    .argument('<workload>', 'CLUSTER/NAMESPACE/KIND/NAME, or as few of the parts as name one workload')
    .option('-c, --cluster <name>', 'look only in this cluster')
    .option('-n, --namespace <name>', 'look only in this namespace');
}
