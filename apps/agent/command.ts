import { InvalidArgumentError, type Command } from 'commander';
import type { Labels } from '../../platform/domain/kubernetes/objects.ts';
import { DAY } from '../../platform/domain/time.ts';
import { PART_NAMES, type Address, type PartName } from './config.ts';
import {
  address,
  commaSeparated,
  durationFrom,
  logLevelSetting,
  matcher,
  setting,
  wholeNumberFrom,
} from '../../platform/cli/arguments.ts';
import { addStoreOptions, type StoreFlags } from '../../platform/cli/store-options.ts';
import { tenants } from '../../modules/tenants/cli/agent-flags.ts';

type TenantFlags = Parameters<typeof tenants.read>[0];

export interface AgentFlags extends StoreFlags, TenantFlags {
  controllers?: PartName[];
  hubUrl?: string;
  hubCa?: string;
  cluster?: string;
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  interval: number;
  hubGrace: number;
  leaseDuration: number;
  healthListen?: Address;
  logLevel: string;
  readOnly?: boolean;
  freeze?: boolean;
  freezeWindows?: string;
  clusterDefaults?: string;
  canaryWait: number;
  readyTimeout: number;
  maxConcurrentChanges: number;
  unsupportedNodes?: Labels[];
  kubeletMetrics?: boolean;
  clusterLabelValue?: string;
  matcher?: string[];
  webhookListen?: Address;
  webhookConfiguration: string;
  webhookCert?: string;
  webhookKey?: string;
}

const EPILOGUE = `
ALLOT_AGENT_TOKEN holds the cluster's agent token. Without a hub, only the tenants controller runs.
The agent learns of CPU throttling from the hub, unless it is given a metrics store or --kubelet-metrics.

Example:
  kubectl apply -f crds
  allot agent --hub-url https://allot.example.com --cluster prod-eu`;

export function defineAgent(command: Command): void {
  const duration = (flags: string, description: string, fallback: string, min = 0): ReturnType<typeof setting> => {
    const parse = durationFrom(min, DAY);
    return setting(`${flags} <duration>`, description).argParser(parse).default(parse(fallback), fallback);
  };
  const groups = {
    'Agent:': [
      setting('--hub-url <url>', 'the address of the hub'),
      setting('--hub-ca <file>', "the authority that signed the hub's certificate"),
      setting('--cluster <name>', "this cluster's name on the hub"),
      setting('--kubeconfig <file>', "by default KUBECONFIG, ~/.kube/config or the pod's service account"),
      setting('--context <name>', 'the context in that file'),
      setting('--namespace <name>', "for the agent's own objects (default: the pod's, else the kubeconfig's)"),
      setting('--controllers <list>', `what to run, of ${PART_NAMES.join(', ')} (default: all that can)`).argParser(
        controllerList,
      ),
      duration('--interval', 'between pulls from the hub', '1m', 0.1),
      duration('--hub-grace', 'without the hub, until no new change starts', '5m'),
      duration('--lease-duration', 'until another replica takes over from a dead leader', '15s', 1),
      setting('--health-listen <host:port>', 'serve /healthz, /readyz and /metrics').argParser(address),
      logLevelSetting(),
    ],
    'Applying:': [
      setting('--read-only', 'advise only, whatever the policies say'),
      setting('--freeze', 'start nothing; rollbacks still happen'),
      setting('--freeze-windows <file>', 'a YAML or JSON list of windows in which the whole cluster is frozen'),
      setting('--cluster-defaults <file>', 'a policy spec, as YAML or JSON, that lies under every policy'),
      duration('--canary-wait', 'how long the first resized pod is watched; 0s resizes all at once', '2m'),
      duration('--ready-timeout', 'without one more ready pod, until a change is rolled back', '10m', 1),
      setting('--max-concurrent-changes <count>', 'how many workloads change at once')
        .argParser(wholeNumberFrom(1, 1000))
        .default(5),
      setting('--unsupported-nodes <key=value,...>', 'resize nothing in place on such nodes; repeatable').argParser(
        nodeSelector,
      ),
      setting('--kubelet-metrics', 'read CPU throttling from the kubelets').conflicts('prometheusUrl'),
    ],
    'Webhook:': [
      setting('--webhook-listen <host:port>', 'serve the admission webhook, as on :9443').argParser(address),
      setting('--webhook-configuration <name>', 'its MutatingWebhookConfiguration').default('allot'),
      setting('--webhook-cert <file>', 'use this certificate, as from cert-manager, and make none'),
      setting('--webhook-key <file>', 'the key of that certificate'),
    ],
    [tenants.heading]: tenants.options(),
  };
  command
    .description(
      "Run the agent of one cluster: it applies the hub's recommendations, connects device leases and runs tenants.",
    )
    .addHelpText('after', EPILOGUE)
    .action(async (flags: AgentFlags) => {
      await (await import('./run.ts')).runAgent(flags, command.parent?.version() ?? 'dev');
    });
  for (const [heading, options] of Object.entries(groups)) {
    command.optionsGroup(heading);
    for (const option of options) command.addOption(option);
  }
  addStoreOptions(command);
  command.addOption(setting('--cluster-label-value <value>', 'of this cluster, where the store holds several'));
  command.addOption(setting('--matcher <matcher>', 'only series that match; repeatable').argParser(matcher));
}

function controllerList(text: string): PartName[] {
  const names = commaSeparated(text);
  const known = PART_NAMES.filter((name) => names.includes(name));
  if (known.length > 0 && known.length === new Set(names).size) return known;
  throw new InvalidArgumentError(`Give some of: ${PART_NAMES.join(', ')}.`);
}

function nodeSelector(text: string, earlier: Labels[] = []): Labels[] {
  const pairs = commaSeparated(text).map((pair) => /^([\w./-]+)=([\w.-]*)$/.exec(pair)?.slice(1));
  if (pairs.length > 0 && pairs.every((pair) => pair !== undefined))
    return [...earlier, Object.fromEntries(pairs) as Labels];
  throw new InvalidArgumentError('Give node labels, such as cpu-manager=static,pool=batch.');
}
