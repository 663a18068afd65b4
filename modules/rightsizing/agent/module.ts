import { InvalidArgumentError, type Command } from 'commander';
import type { AgentModule } from '../../../platform/agent/part.ts';
import {
  address,
  commaSeparated,
  durationSetting,
  matcher,
  setting,
  wholeNumberFrom,
} from '../../../platform/cli/arguments.ts';
import { addStoreOptions } from '../../../platform/cli/store-options.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import type { CapacitySource } from './agent.ts';
import type { RightsizingConfig, RightsizingFlags } from './flags.ts';
import type { reconcilers } from './lead.ts';

export function rightsizing({
  loadCapacity,
}: {
  loadCapacity: () => Promise<CapacitySource>;
}): AgentModule<RightsizingFlags, RightsizingConfig, keyof typeof reconcilers> {
  return {
    name: 'rightsizing',
    needsHub: true,
    addFlags,
    isAskedFor: ({ webhookListen }) => webhookListen !== undefined,
    configure: async (flags) => (await import('./flags.ts')).configOf(flags),
    async load() {
      const [{ createPart }, lead, capacity] = await Promise.all([
        import('./part.ts'),
        import('./lead.ts'),
        loadCapacity(),
      ]);
      return { reconcilers: lead.reconcilers, createPart: (runtime, config) => createPart(runtime, config, capacity) };
    },
  };
}

function addFlags(command: Command): void {
  const groups = {
    'Applying:': [
      setting('--read-only', 'advise only, whatever the policies say'),
      setting('--freeze', 'start nothing; rollbacks still happen'),
      setting('--freeze-windows <file>', 'a YAML or JSON list of windows in which the whole cluster is frozen'),
      setting('--cluster-defaults <file>', 'a policy spec, as YAML or JSON, that lies under every policy'),
      durationSetting('--canary-wait', 'how long the first resized pod is watched; 0s resizes all at once', '2m'),
      durationSetting('--ready-timeout', 'without one more ready pod, until a change is rolled back', '10m', 1),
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
  };
  for (const [heading, options] of Object.entries(groups)) {
    command.optionsGroup(heading);
    for (const option of options) command.addOption(option);
  }
  addStoreOptions(command);
  command.addOption(setting('--cluster-label-value <value>', 'of this cluster, where the store holds several'));
  command.addOption(setting('--matcher <matcher>', 'only series that match; repeatable').argParser(matcher));
}

function nodeSelector(text: string, earlier: Labels[] = []): Labels[] {
  const pairs = commaSeparated(text).map((pair) => /^([\w./-]+)=([\w.-]*)$/.exec(pair)?.slice(1));
  if (pairs.length > 0 && pairs.every((pair) => pair !== undefined))
    return [...earlier, Object.fromEntries(pairs) as Labels];
  throw new InvalidArgumentError('Give node labels, such as cpu-manager=static,pool=batch.');
}
