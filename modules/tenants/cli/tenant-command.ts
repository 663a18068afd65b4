import { Option, type Command } from 'commander';
import { moment } from '../../../platform/cli/arguments.ts';
import { reading, span, withDeadline, withHubOptions } from '../../../platform/cli/options.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import type {
  BudgetFlags,
  ChangeFlags,
  CreateFlags,
  DeleteFlags,
  ExtendFlags,
  KubeconfigFlags,
  ListFlags,
  QuotaFlags,
  TenantFlags,
  WaitFlags,
} from './flags.ts';

const EPILOGUE = `
Examples:
  allot tenant create atlas --cpu 8 --memory 16Gi --storage 50Gi --for 7d --wait
  allot tenant kubeconfig atlas --merge
  allot tenant extend atlas --by 7d`;

/** Commands that set one field of the spec. */
const SWITCHES = [
  ['sleep', 'stop its control plane and pods, and keep its volumes', { sleep: true }],
  ['wake', 'start a sleeping tenant', { sleep: false }],
  ['protect', 'keep it from being deleted and from expiring', { deletionProtection: true }],
  ['unprotect', 'allow its deletion and expiry again', { deletionProtection: false }],
] as const;

export function defineTenant(command: Command): void {
  command.addHelpText('after', EPILOGUE);
  defineCreate(command.command('create'));
  defineReads(command);
  defineKubeconfig(command.command('kubeconfig'));
  defineChanges(command);
  defineBudget(command.command('budget'));
}

function defineCreate(command: Command): void {
  command
    .description('ask for a tenant')
    .argument('<name>', 'up to 40 lower-case letters, digits and dashes')
    .option('--cluster <name>', 'the host cluster (default: the only one that runs tenants)')
    .option('--team <id>', 'whose budget it counts for (default: your only team)');
  withDeadline(withQuota(command), 'delete it')
    .option('--display-name <text>', 'a name for people')
    .option('--kubernetes-version <version>', "such as v1.32.1 (default: the chart's)")
    .option('--protect', 'keep it from being deleted and from expiring');
  changing(command)
    .optionsGroup('For admins:')
    .option('--owner <user>', 'who it is for (default: you)')
    .option('--target-namespace <name>', 'the namespace to create for it')
    .option('--chart-version <version>', "of vCluster's chart")
    .option('--values <file>', "chart values in YAML, which win over Allot's")
    .action(async (name: string, flags: CreateFlags) => {
      await (await import('./changes.ts')).create(name, flags);
    });
}

function defineReads(command: Command): void {
  const list = command
    .command('list')
    .alias('ls')
    .description("list your tenants and your teams'")
    .option('--cluster <name>', 'only those in this cluster')
    .option('--team <id>', "only this team's");
  reading(list).action(async (flags: ListFlags) => {
    await (await import('./reads.ts')).list(flags);
  });
  reading(waiting(about(command.command('get'), 'show a tenant'))).action(async (name: string, flags: WaitFlags) => {
    await (await import('./reads.ts')).get(name, flags);
  });
  reading(about(command.command('usage'), 'what it used beside its quota, with advice')).action(
    async (name: string, flags: TenantFlags) => {
      await (await import('./reads.ts')).usage(name, flags);
    },
  );
}

function defineKubeconfig(command: Command): void {
  about(command, 'print its kubeconfig, or add it to yours')
    .option('--merge', 'add it to your kubeconfig, or renew it there')
    .addOption(
      new Option('--kubeconfig <file>', 'merge into this file (default: as kubectl chooses)').implies({ merge: true }),
    )
    .option('--context <name>', 'what to call its context, cluster and user (default: allot.CLUSTER.NAME)');
  withHubOptions(command).action(async (name: string, flags: KubeconfigFlags) => {
    await (await import('./kubeconfig.ts')).kubeconfig(name, flags);
  });
}

function defineChanges(command: Command): void {
  changing(withQuota(about(command.command('resize'), 'change its quota; "" removes a cap'))).action(
    async (name: string, flags: ChangeFlags & QuotaFlags) => {
      await (await import('./changes.ts')).resize(name, flags);
    },
  );
  const extend = about(command.command('extend'), 'move its expiry')
    .addOption(
      new Option('--by <duration>', 'this much later than it is now set to, such as 12h or 7d').argParser(span),
    )
    .addOption(
      new Option('--until <time>', 'to this time, UTC unless it has an offset').argParser(moment).conflicts('by'),
    )
    .addOption(new Option('--forever', 'remove the expiry').conflicts(['by', 'until']));
  changing(extend).action(async (name: string, flags: ExtendFlags) => {
    await (await import('./changes.ts')).extend(name, flags);
  });
  for (const [verb, description, spec] of SWITCHES) {
    changing(about(command.command(verb), description)).action(async (name: string, flags: ChangeFlags) => {
      await (await import('./changes.ts')).update(name, flags, () => spec);
    });
  }
  const remove = about(command.command('delete').alias('rm'), 'delete a tenant with all its data');
  changing(remove.option('-y, --yes', 'do not ask a terminal to confirm')).action(
    async (name: string, flags: DeleteFlags) => {
      await (await import('./changes.ts')).remove(name, flags);
    },
  );
  changing(about(command.command('adopt'), 'as an admin, manage an orphaned tenant again')).action(
    async (name: string, flags: ChangeFlags) => {
      await (await import('./changes.ts')).adopt(name, flags);
    },
  );
}

function defineBudget(command: Command): void {
  command
    .summary("show teams' budgets, or as an admin set one")
    .description('Show budgets and what is used of them. With a quantity, an admin sets that limit; "" removes it.')
    .argument('[team]', 'a team, or "unassigned" for tenants without one');
  reading(withReason(withQuota(command))).action(async (team: string | undefined, flags: BudgetFlags) => {
    await (await import('./budget.ts')).budget(team, flags);
  });
}

function about(command: Command, description: string): Command {
  return command
    .description(description)
    .argument('<name>', 'the tenant')
    .option('--cluster <name>', 'its host cluster, if several have a tenant of that name');
}

function withQuota(command: Command): Command {
  return command
    .option('--cpu <quantity>', 'such as 8 or 2500m')
    .option('--memory <quantity>', 'such as 16Gi')
    .option('--storage <quantity>', 'such as 50Gi');
}

function withReason(command: Command): Command {
  return command.option('--reason <text>', 'why, for the audit log');
}

function waiting(command: Command): Command {
  return command
    .option('--wait', 'until the cluster has done it, or has failed')
    .addOption(new Option('--timeout <duration>', 'how long --wait waits').argParser(span).default(15 * MINUTE, '15m'));
}

function changing(command: Command): Command {
  return reading(withReason(waiting(command)));
}
