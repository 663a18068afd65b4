// Reads and checks the flags of rightsizing.
import { parse } from 'yaml';
import type { RightsizingPolicySpec, TimeWindow } from '../../../generated/models.ts';
import type { ConnectionOptions } from '../../../platform/adapters/prometheus/connection.ts';
import { readFileOption, readKeyPair, UsageError, type Address } from '../../../platform/cli/arguments.ts';
import { connectionOf, type StoreFlags } from '../../../platform/cli/store-options.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import type { ClusterSelector } from '../../../platform/domain/matchers.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { checkSpec } from '../adapters/policy-schema.ts';
import type { AgentRules } from '../domain/applying/situation.ts';

export interface RightsizingFlags extends StoreFlags {
  controllers?: string[];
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

export interface RightsizingConfig {
  rules: AgentRules;
  maxConcurrentChanges: number;
  clusterDefaults?: RightsizingPolicySpec;
  throttling?: { connection: ConnectionOptions; selector: ClusterSelector; outboundAllow: string[] } | 'kubelet';
  webhook?: { listen: Address; configuration: string; certFiles?: { cert: string; key: string } };
}

export function configOf(flags: RightsizingFlags): RightsizingConfig {
  return {
    rules: {
      readOnly: flags.readOnly ?? false,
      frozen: flags.freeze ?? false,
      hasWebhook: flags.webhookListen !== undefined,
      freezeWindows: freezeWindowsOf(flags),
      canaryWait: flags.canaryWait,
      readyTimeout: flags.readyTimeout,
      unsupportedNodes: flags.unsupportedNodes ?? [],
    },
    maxConcurrentChanges: flags.maxConcurrentChanges,
    clusterDefaults: clusterDefaultsOf(flags),
    throttling: throttlingOf(flags),
    webhook: webhookOf(flags),
  };
}

function freezeWindowsOf({ freezeWindows: file }: RightsizingFlags): TimeWindow[] {
  if (!file) return [];
  const freezeWindows = readYaml('--freeze-windows', file) ?? [];
  return checked('--freeze-windows', { apply: { freezeWindows } }).apply?.freezeWindows ?? [];
}

function clusterDefaultsOf({ clusterDefaults: file }: RightsizingFlags): RightsizingPolicySpec | undefined {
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

function throttlingOf(flags: RightsizingFlags): RightsizingConfig['throttling'] {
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
}: RightsizingFlags): RightsizingConfig['webhook'] {
  if (readKeyPair(['--webhook-cert', '--webhook-key'], cert, key) && !listen)
    throw new UsageError('--webhook-cert needs --webhook-listen.');
  if (listen && controllers?.includes('rightsizing') === false)
    throw new UsageError(
      'The webhook belongs to rightsizing. Add that to --controllers, or leave out --webhook-listen.',
    );
  return listen && { listen, configuration: webhookConfiguration, certFiles: cert && key ? { cert, key } : undefined };
}
