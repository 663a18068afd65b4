import { Option, type Command } from 'commander';
import { ClusterPolicySource, Environment, InstallFormat } from '../../../generated/models.ts';
import { reading, writing, type ReadFlags } from '../../../platform/cli/options.ts';
import type { AddFlags, InstallFlags, RemoveFlags } from './clusters.ts';

export function defineClusters(command: Command): void {
  reading(command.command('list', { isDefault: true }).description('list clusters (the default)')).action(
    async (flags: ReadFlags) => {
      await (await import('./clusters.ts')).list(flags);
    },
  );
  defineAdd(command.command('add'));
  defineInstall(command.command('install'));
  defineRemove(command.command('remove'));
}

function defineAdd(command: Command): void {
  command
    .description("register a cluster, and print its agent's token")
    .argument('<name>', 'a DNS label, such as prod-eu')
    .addOption(new Option('--environment <kind>', 'in prod, more needs an admin').choices(Environment).default('prod'))
    .option('--description <text>', 'what it is for')
    .option('--owner <text>', 'who runs it')
    .option('--provider <name>', 'such as aws')
    .option('--region <name>', 'such as eu-west-1')
    .addOption(new Option('--policy-source <source>', 'where its policies come from').choices(ClusterPolicySource))
    .option('--datasource <id>', 'the store that holds its metrics (default: local)')
    .option('--cluster-label <name>', 'the label that tells clusters apart there; "" for none (default: cluster)')
    .option('--cluster-label-value <value>', "that label's value (default: the name)")
    .option('--no-agent-token', 'create no token');
  writing(command).action(async (name: string, flags: AddFlags) => {
    await (await import('./clusters.ts')).add(name, flags);
  });
}

function defineInstall(command: Command): void {
  command
    .description("print what installs a cluster's agent")
    .argument('<name>', 'the cluster')
    .addOption(
      new Option('--format <kind>', 'a script, Helm values or an Argo CD Application')
        .choices(InstallFormat)
        .default('helm'),
    )
    .option('--webhook', 'with the admission webhook')
    .option('--cert-manager', "with the webhook's certificate from cert-manager");
  reading(command).action(async (name: string, flags: InstallFlags) => {
    await (await import('./clusters.ts')).install(name, flags);
  });
}

function defineRemove(command: Command): void {
  command
    .description('remove a cluster from the hub, and revoke its tokens')
    .argument('<name>', 'the cluster')
    .option('-y, --yes', 'do not ask a terminal to confirm a prod cluster')
    .option('--keep-tenants', 'also if it has tenants: the hub forgets them, and they keep running');
  writing(command).action(async (name: string, flags: RemoveFlags) => {
    await (await import('./clusters.ts')).remove(name, flags);
  });
}
