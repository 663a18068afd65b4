import type { Command } from 'commander';
import { withHubOptions, type HubFlags } from '../../../platform/cli/options.ts';
import type { SettingsFlags } from './namespaces.ts';
import { inNamespace, lengthFrom, withOutput, type ObjectFlags, type OutputFlags } from './options.ts';
import type { ApplyFlags } from './policies.ts';

export function defineNamespace(command: Command): void {
  command.description("a namespace's team, cluster and limits");
  const sub = (usage: string, description: string): Command => command.command(usage).description(description);
  const onHub = (one: Command): Command => withHubOptions(withOutput(one));

  onHub(sub('list', 'list namespaces with their settings').alias('ls')).action(
    async (flags: HubFlags & OutputFlags) => {
      await (await import('./namespaces.ts')).list(flags);
    },
  );
  const set = sub('set <name>', 'create a namespace or change its settings; "" removes one')
    .option('--team <id>', 'whose users see it, and whom the ledger charges')
    .option('--cluster <name>', 'the cluster whose agent syncs it')
    .option('--max-wait <duration>', 'how long a lease may wait', limitFrom(1))
    .option('--idle-timeout <duration>', 'end a lease that nobody connects to for so long; 0 is never', limitFrom(0))
    .option('--reason <text>', 'why, for the audit log');
  onHub(set).action(async (name: string, flags: SettingsFlags) => {
    await (await import('./namespaces.ts')).set(name, flags);
  });
  onHub(sub('delete <name>', 'delete an empty namespace')).action(
    async (name: string, flags: HubFlags & OutputFlags) => {
      await (await import('./namespaces.ts')).remove(name, flags);
    },
  );
}

export function definePolicy(command: Command): void {
  command.description('who may lease what, for how long and at which priority');
  const sub = (usage: string, description: string): Command => command.command(usage).description(description);

  inNamespace(sub('list', 'list access policies, with a row for each rule').alias('ls')).action(
    async (flags: ObjectFlags) => {
      await (await import('./policies.ts')).list(flags);
    },
  );
  const apply = sub('apply', 'create or replace the ExporterAccessPolicies in a YAML file');
  inNamespace(apply.requiredOption('-f, --file <file>', '"-" reads standard input')).action(
    async (flags: ApplyFlags) => {
      await (await import('./policies.ts')).apply(flags);
    },
  );
  inNamespace(sub('delete <name>', 'delete an access policy')).action(async (name: string, flags: ObjectFlags) => {
    await (await import('./policies.ts')).remove(name, flags);
  });
}

/** In Go's notation, or empty. */
function limitFrom(min: number): (text: string) => string {
  return (text) => text && `${lengthFrom(min)(text)}s`;
}
