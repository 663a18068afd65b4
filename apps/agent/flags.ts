import { parse } from 'yaml';
import { checkSpec } from '../../modules/rightsizing/adapters/policy-schema.ts';
import { messageOf } from '../../platform/domain/text.ts';
import type { RightsizingPolicySpec, TimeWindow } from '../../generated/models.ts';
import { WITHOUT_HUB, type AgentConfig } from './config.ts';
import { readFileOption, readKeyPair, urlOption, UsageError } from '../../platform/cli/arguments.ts';
import { connectionOf } from '../../platform/cli/store-options.ts';
import type { AgentFlags } from './command.ts';
import { tenants } from '../../modules/tenants/cli/agent-flags.ts';

export async function configOf(flags: AgentFlags, version: string, env: NodeJS.ProcessEnv): Promise<AgentConfig> {
  const { controllers, cluster, kubeconfig, context, namespace, interval, hubGrace, leaseDuration } = flags;
  return {
    version,
    controllers,
    hub: hubOf(flags, env),
    cluster,
    kubernetes: { kubeconfig, context },
    namespace,
    interval,
    hubGrace,
    leaseDuration,
    rules: {
      readOnly: flags.readOnly ?? false,
      frozen: flags.freeze ?? false,
      freezeWindows: freezeWindowsOf(flags),
      canaryWait: flags.canaryWait,
      readyTimeout: flags.readyTimeout,
      unsupportedNodes: flags.unsupportedNodes ?? [],
    },
    maxConcurrentChanges: flags.maxConcurrentChanges,
    clusterDefaults: clusterDefaultsOf(flags),
    throttling: throttlingOf(flags),
    webhook: webhookOf(flags),
    healthListen: flags.healthListen,
    tenants: await tenants.read(flags, env),
  };
}

function hubOf(flags: AgentFlags, env: NodeJS.ProcessEnv): AgentConfig['hub'] {
  const { hubUrl, hubCa, cluster, controllers = WITHOUT_HUB } = flags;
  const token = env.ALLOT_AGENT_TOKEN;
  // Whoever gives half of a hub does not mean to run without one.
  const isMeant = [hubUrl, hubCa, cluster, flags.webhookListen].some(Boolean);
  if (!isMeant && controllers.every((name) => WITHOUT_HUB.includes(name))) return undefined;
  if (!hubUrl || !cluster)
    throw new UsageError('Give the hub with --hub-url, and the name that this cluster has there with --cluster.');
  if (!token)
    throw new UsageError(
      'Set ALLOT_AGENT_TOKEN to an agent token of this cluster. docs/agent.md shows how to make one.',
    );
  return {
    url: urlOption('--hub-url', hubUrl, ['http:', 'https:'], 'https://allot.example.com'),
    token,
    ca: hubCa && readFileOption('--hub-ca', hubCa),
  };
}

function freezeWindowsOf({ freezeWindows: file }: AgentFlags): TimeWindow[] {
  if (!file) return [];
  const freezeWindows = readYaml('--freeze-windows', file) ?? [];
  return checked('--freeze-windows', { apply: { freezeWindows } }).apply?.freezeWindows ?? [];
}

function clusterDefaultsOf({ clusterDefaults: file }: AgentFlags): RightsizingPolicySpec | undefined {
  if (!file) return undefined;
  const spec = checked('--cluster-defaults', readYaml('--cluster-defaults', file) ?? {});
  if (!spec.selector) return spec;
  throw new UsageError('--cluster-defaults applies to every workload. Remove its selector, or make it a policy.');
}

function readYaml(flag: string, file: string): unknown {
  const text = readFileOption(flag, file);
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${flag} is neither YAML nor JSON: ${messageOf(error)}`);
  }
}

function checked(flag: string, spec: unknown): RightsizingPolicySpec {
  const problems = checkSpec(spec);
  if (problems.length > 0) throw new UsageError(`In ${flag}: ${problems.join(' ')}`);
  return spec as RightsizingPolicySpec;
}

function throttlingOf(flags: AgentFlags): AgentConfig['throttling'] {
  const connection = connectionOf(flags);
  if (!connection) return flags.kubeletMetrics ? 'kubelet' : undefined;
  const { clusterLabel, clusterLabelValue, matcher: extraMatchers, outboundAllow = [] } = flags;
  return {
    connection,
    selector: { clusterLabel: clusterLabelValue ? clusterLabel : '', clusterLabelValue, extraMatchers },
    outboundAllow,
  };
}

function webhookOf({
  controllers,
  webhookListen: listen,
  webhookConfiguration,
  webhookCert: cert,
  webhookKey: key,
}: AgentFlags): AgentConfig['webhook'] {
  if (readKeyPair(['--webhook-cert', '--webhook-key'], cert, key) && !listen)
    throw new UsageError('--webhook-cert needs --webhook-listen.');
  if (listen && controllers?.includes('rightsizing') === false)
    throw new UsageError(
      'The webhook belongs to rightsizing. Add that to --controllers, or leave out --webhook-listen.',
    );
  return listen && { listen, configuration: webhookConfiguration, certFiles: cert && key ? { cert, key } : undefined };
}
