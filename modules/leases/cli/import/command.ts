import type { Command } from 'commander';
import { reading } from '../../../../platform/cli/options.ts';
import type { ImportFlags } from './run.ts';

const EPILOGUE = `
The cluster is only read. Tokens reach the hub as hashes. docs/leases-kubernetes.md has every step of a move.

Example:
  allot import jumpstarter -n lab --dry-run`;

export function defineImport(command: Command): void {
  const jumpstarter = command
    .command('jumpstarter')
    .summary("take over a Jumpstarter lab's namespace")
    .description(
      "Take over a namespace's exporters, clients, access policies, active leases and tokens. It is safe to repeat.",
    )
    .option('-n, --namespace <name>', "in the cluster and in the hub (default: the kubeconfig's)")
    .option('--kubeconfig <file>', 'by default KUBECONFIG or ~/.kube/config')
    .option('--context <name>', 'the context in that file')
    .option('--dry-run', 'say what would happen, and change nothing')
    .option('--reason <text>', 'why, for the audit log')
    .addHelpText('after', EPILOGUE);
  reading(jumpstarter).action(async (flags: ImportFlags) => {
    await (await import('./run.ts')).importJumpstarter(flags);
  });
}
