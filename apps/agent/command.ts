import { InvalidArgumentError, type Command } from 'commander';
import { address, commaSeparated, durationSetting, logLevelSetting, setting } from '../../platform/cli/arguments.ts';
import { MODULES } from './modules.ts';
import type { AgentFlags } from './run.ts';

const PART_NAMES = MODULES.map(({ name }) => name);

const EPILOGUE = `
ALLOT_AGENT_TOKEN holds the cluster's agent token. Without a hub, only the tenants controller runs.
The agent learns of CPU throttling from the hub, unless it is given a metrics store or --kubelet-metrics.

Example:
  kubectl apply -f crds
  allot agent --hub-url https://allot.example.com --cluster prod-eu`;

export function defineAgent(command: Command): void {
  const options = [
    setting('--hub-url <url>', 'the address of the hub'),
    setting('--hub-ca <file>', "the authority that signed the hub's certificate"),
    setting('--cluster <name>', "this cluster's name on the hub"),
    setting('--kubeconfig <file>', "by default KUBECONFIG, ~/.kube/config or the pod's service account"),
    setting('--context <name>', 'the context in that file'),
    setting('--namespace <name>', "for the agent's own objects (default: the pod's, else the kubeconfig's)"),
    setting('--controllers <list>', `what to run, of ${PART_NAMES.join(', ')} (default: all that can)`).argParser(
      controllerList,
    ),
    durationSetting('--interval', 'between pulls from the hub', '1m', 0.1),
    durationSetting('--hub-grace', 'without the hub, until no new change starts', '5m'),
    durationSetting('--lease-duration', 'until another replica takes over from a dead leader', '15s', 1),
    setting('--health-listen <host:port>', 'serve /healthz, /readyz and /metrics').argParser(address),
    logLevelSetting(),
  ];
  command
    .description(
      "Run the agent of one cluster: it applies the hub's recommendations, connects device leases and runs tenants.",
    )
    .addHelpText('after', EPILOGUE)
    .action(async (flags: AgentFlags) => {
      await (await import('./run.ts')).runAgent(flags, command.parent?.version() ?? 'dev');
    });
  command.optionsGroup('Agent:');
  for (const option of options) command.addOption(option);
  for (const module of MODULES) module.addFlags?.(command);
}

function controllerList(text: string): string[] {
  const names = commaSeparated(text);
  const known = PART_NAMES.filter((name) => names.includes(name));
  if (known.length > 0 && known.length === new Set(names).size) return known;
  throw new InvalidArgumentError(`Give some of: ${PART_NAMES.join(', ')}.`);
}
